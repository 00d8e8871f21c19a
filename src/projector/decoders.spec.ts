import { dispatchOutcome } from '#domain/facts.js';
import { newId } from '#domain/ids.js';
import { CorruptRecord, encodeEvent, NewerFormat } from '#domain/records.js';
import { decodeAccepted, decodeFact } from './decoders.js';

const event = { id: newId('wbh'), merchantId: newId('bus'), type: 'order.paid', payloadHash: 'hash' };
const endpoint = { id: newId('wbe'), settings: { kind: 'webhook' }, displayUrl: 'https://shop.example/' };
const subject = { event, cause: { trigger: 'publish' }, dispatchId: newId('wdi'), endpoint };
const fact = dispatchOutcome(subject, 1, { status: 'delivered' }, undefined, Date.now());
const decodeWith = (fields) => decodeFact(Buffer.from(JSON.stringify({ ...fact, ...fields })));

describe('a fact', () => {
  it('may have fields that this release does not know', () => {
    expect(decodeWith({ region: 'eu' })).toMatchObject({ factId: fact.factId });
  });

  it.each(['', 'null', '7', '[]', '{"type":"constructor"}', '{"version":'])('is corrupt as %j', (text) => {
    expect(() => decodeFact(Buffer.from(text))).toThrow(CorruptRecord);
  });

  it.each([
    { dispatchId: 'wdi_1' },
    { at: '2026-13-01T00:00:00.000Z' },
    { attempt: 2 ** 31 },
    { status: 'dead_letter' },
    { endpoint: undefined },
    { eventId: `wbh_${'f'.repeat(32)}` },
  ])('is corrupt with %j', (fields) => {
    expect(() => decodeWith(fields)).toThrow(CorruptRecord);
  });

  it('waits for an upgrade when its version is higher, whatever its shape', () => {
    expect(() => decodeFact(Buffer.from('{"version":2,"type":"DispatchBounced"}'))).toThrow(NewerFormat);
  });
});

it.each([{ tags: 'a' }, { platformId: 'x' }, { resourceId: 7 }, { occurredAtMs: 1e300 }])(
  'an event is corrupt with %j in its header',
  (fields) => {
    const record = encodeEvent({ header: { ...event, ...fields }, sealedData: Buffer.alloc(40) });
    expect(() => decodeAccepted(record)).toThrow(CorruptRecord);
  },
);
