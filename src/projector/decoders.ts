import { Ajv, type ValidateFunction } from 'ajv';
import { type Fact, FACT_VERSION } from '#domain/facts.js';
import { timeOf } from '#domain/ids.js';
import { CorruptRecord, decodeEvent, NewerFormat } from '#domain/records.js';
import { DAY_MS } from '#domain/time.js';
import type { Accepted } from './changes.js';
import { FACT_SCHEMAS, id, object, subjectKey, text } from './fact-schemas.js';

const ajv = new Ajv({ allowUnionTypes: true, unicodeRegExp: false, validateSchema: false, meta: false });
const factChecks = new Map(Object.entries(FACT_SCHEMAS).map(([type, schema]) => [type, ajv.compile(schema)]));

/** The fields that become columns. */
const checkHeader = ajv.compile(
  object(
    { payloadHash: text() },
    {
      platformId: id('bus'),
      resource: text(),
      resourceId: text(),
      tags: { type: 'array', items: text() },
      occurredAtMs: { type: 'number', minimum: -8.64e15, maximum: 8.64e15 },
      schemaVersion: text(),
      idempotencyKey: text(),
      subjectKey,
    },
  ),
);

function hold(check: ValidateFunction, value: unknown): void {
  if (!check(value)) throw new CorruptRecord(ajv.errorsText(check.errors, { dataVar: 'record' }));
}

/** No clock is that wrong, and retention would never reach it. */
function refuseFarFuture(eventId: string): void {
  if (timeOf(eventId) > Date.now() + 365 * DAY_MS) throw new CorruptRecord('its event is dated over a year from now');
}

export function decodeAccepted(record: Buffer): Accepted {
  const { header } = decodeEvent(record);
  hold(checkHeader, header);
  refuseFarFuture(header.id);
  return { header, record };
}

function parse(bytes: Buffer): Fact {
  try {
    return (JSON.parse(bytes.toString()) ?? {}) as Fact;
  } catch {
    throw new CorruptRecord('it is not JSON');
  }
}

export function decodeFact(bytes: Buffer): Fact {
  const fact = parse(bytes);
  if (typeof fact.version === 'number' && fact.version > FACT_VERSION) {
    throw new NewerFormat(`fact version ${fact.version} is newer than this release`);
  }
  const check = factChecks.get(fact.type);
  if (!check) throw new CorruptRecord('it is no known type of fact');
  hold(check, fact);
  refuseFarFuture(fact.eventId);
  return fact;
}
