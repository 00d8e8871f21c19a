import { isObject } from 'class-validator';
import { isArrayAt, isObjectAt, visitMembers } from '#domain/json-scan.js';
import { invalid, Refusal } from '#domain/refusal.js';
import { checkStorable, fieldPath, scanBody, skipField } from '../http/json-body.js';
import { parseTime, TIME_EXPECTED } from '../http/times.js';
import { checkFields, type EventFields, MAX_BATCH_EVENTS } from './event-schema.js';
import { checkPublishable, tidyConsent, tidyWord } from './vocabulary.js';

/** For everything in an event but its `data`. */
export const ENVELOPE_BYTES = 64 * 1024;
const FIELD_DEPTH = 2;

export interface PayloadLimits {
  payloadBytes: number;
  payloadDepth: number;
}

/** A well-formed event, not yet anyone's. */
export interface Submission {
  fields: EventFields;
  occurredAtMs?: number;
  data: Buffer;
  /** Where it is in its request, for naming its fields: empty, or `events[3]`. */
  path: string;
}

function tooLarge(field: string, limit: number): Refusal {
  const message = `${field} must be at most ${limit} bytes`;
  return new Refusal('payloadTooLarge', message, { params: [{ [field]: message }] });
}

function dropNulls(fields: Record<string, unknown>): void {
  for (const name in fields) if (fields[name] === null) delete fields[name];
}

/** Undoes the differences that mean nothing: a null for a field left out, letter case, stray spaces. */
function tidy(fields: Record<string, unknown>): void {
  dropNulls(fields);
  const { tags, consent, attribution } = fields;
  if (Array.isArray(tags))
    fields.tags = [...new Set(tags.map((tag: unknown) => (typeof tag === 'string' ? tag.trim() : tag)))];
  if (consent) fields.consent = tidyConsent(consent);
  if (isObject<Record<string, unknown>>(attribution)) {
    dropNulls(attribution);
    if (attribution.channel) attribution.channel = tidyWord(attribution.channel);
  }
}

function submissionOf(envelope: string, data: Buffer, path: string): Submission {
  const fields = JSON.parse(envelope) as Record<string, unknown>;
  // In JSON that is valid UTF-8, only an escape can spell a NUL or a lone surrogate.
  if (envelope.includes('\\u')) checkStorable(fields, path);
  tidy(fields);
  checkFields(fields, path);
  checkPublishable(fields.type, fieldPath(path, 'type'));
  if (fields.occurredAt === undefined) return { fields, data, path };
  const occurred = parseTime(fields.occurredAt);
  if (!occurred) throw invalid(fieldPath(path, 'occurredAt'), `must be ${TIME_EXPECTED}`);
  return { fields, occurredAtMs: occurred.fromMs, data, path };
}

/** Finds the span of `data`, and parses only what surrounds it. */
export function readEventAt(
  bytes: Buffer,
  start: number,
  path: string,
  limits: PayloadLimits,
): [Submission, end: number] {
  if (!isObjectAt(bytes, start)) throw invalid(path || 'body', 'must be a JSON object');
  let [dataStart, dataEnd] = [start, start];
  const checkEnvelope = (at: number): number => {
    if (at - start - (dataEnd - dataStart) <= ENVELOPE_BYTES) return at;
    throw tooLarge(`${path || 'body'} without its data`, ENVELOPE_BYTES);
  };
  const end = visitMembers(bytes, start, (at, name) => {
    const field = fieldPath(path, name!);
    if (name !== 'data') return checkEnvelope(skipField(bytes, at, field, FIELD_DEPTH));
    if (dataEnd > start) throw invalid(field, 'is given twice');
    dataStart = at;
    dataEnd = skipField(bytes, at, field, limits.payloadDepth);
    if (dataEnd - dataStart > limits.payloadBytes) throw tooLarge(field, limits.payloadBytes);
    return dataEnd;
  });
  const envelope =
    bytes.toString('utf8', start, dataStart) + (dataEnd > start ? '0' : '') + bytes.toString('utf8', dataEnd, end);
  return [submissionOf(envelope, bytes.subarray(dataStart, dataEnd), path), end];
}

export function readEvent(body: Buffer, limits: PayloadLimits): Submission {
  let submission!: Submission;
  scanBody(body, (bytes, at) => {
    const [read, end] = readEventAt(bytes, at, '', limits);
    submission = read;
    return end;
  });
  return submission;
}

export function readBatch(body: Buffer, limits: PayloadLimits): Submission[] {
  const submissions: Submission[] = [];
  const badList = () => invalid('events', `must be a list of 1 to ${MAX_BATCH_EVENTS} events`);
  scanBody(body, (bytes, start) => {
    if (!isObjectAt(bytes, start)) throw invalid('body', 'must be a JSON object, as in {"events":[…]}');
    return visitMembers(bytes, start, (listStart, name) => {
      if (name !== 'events') throw invalid(name!, 'is not a known field');
      if (submissions.length > 0) throw invalid('events', 'is given twice');
      if (!isArrayAt(bytes, listStart)) throw badList();
      return visitMembers(bytes, listStart, (at) => {
        if (submissions.length === MAX_BATCH_EVENTS) throw badList();
        const [submission, end] = readEventAt(bytes, at, fieldPath('events', submissions.length), limits);
        submissions.push(submission);
        return end;
      });
    });
  });
  if (submissions.length === 0) throw badList();
  return submissions;
}
