import { adapterOf, KINDS as SERVED_KINDS } from '#adapters/registry.js';
import { KINDS } from '../kinds.js';
import { changesBetween, draftOf, fieldsOf, readDraft, withoutBlanks } from './draft.js';

const fields = fieldsOf('tiktok');
const read = (draft) => readDraft(draft, fields);

describe('the endpoint form', () => {
  it.each(SERVED_KINDS)('has a field for each setting of the kind %s, with the choices that it allows', (kind) => {
    const settings = Object.entries(adapterOf(kind).configSchema.properties);
    const shown = KINDS[kind].fields.filter(({ path }) => path !== 'endpoint');
    expect(Object.fromEntries(shown.map(({ path, choices }) => [path, choices]))).toStrictEqual(
      Object.fromEntries(settings.map(([name, schema]: any) => [`config.${name}`, schema.enum])),
    );
  });

  it('saves what it was opened with', () => {
    const settings = {
      events: ['order.*', 'refund.made'],
      config: { pixelCode: 'C1', accessToken: '***', eventNames: { 'order.paid': 'Purchase' }, limitedDataUse: true },
      headers: { 'X-Origin': 'https://a.example:1' },
      retrySchedule: [],
      timeoutSeconds: 0.5,
      filter: { coupon: null },
      eligibility: { consent: [], maxAgeSeconds: 60 },
    };
    expect(withoutBlanks(read(draftOf(settings, fields)).settings)).toEqual(settings);
  });

  it('clears what is left blank', () => {
    expect(read({ name: ' ', 'tls.ca': 'PEM' }).settings).toMatchObject({
      name: null,
      oauth2: null,
      config: { testEventCode: null },
      tls: { ca: 'PEM' },
    });
  });

  it('reads lists however they are typed', () => {
    const { settings } = read({ retrySchedule: ' 5;30  0.5,', headers: 'A:1\r\n\r\n B : 2 ' });
    expect(settings).toMatchObject({ retrySchedule: [5, 30, 0.5], headers: { A: '1', B: '2' } });
  });

  it('names each field that cannot be read', () => {
    const { errors } = read({ rateLimit: '1,5', retrySchedule: '5, 1h', headers: 'A=1', filter: '{' });
    expect(Object.keys(errors).sort()).toEqual(['filter', 'headers', 'rateLimit', 'retrySchedule']);
  });

  it('tells what a version changed', () => {
    const before = { kind: 'webhook', paused: false, timeoutSeconds: 15, config: {} };
    const after = { ...before, paused: true, config: { body: 'raw' } };
    expect(changesBetween(before, after)).toEqual(['Paused', 'Body']);
  });
});
