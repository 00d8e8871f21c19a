import type { Cause, Dispatch } from './dispatch.js';
import type { EventHeader, SealedEvent } from './event.js';
import { isId } from './ids.js';

/** Nothing will ever read this record: it is set aside. */
export class CorruptRecord extends Error {}

/** A newer release wrote this record: its partition waits for the upgrade. */
export class NewerFormat extends Error {}

/** `ResendRequested`, on the commands topic. It carries its event, so that routing reads nothing else. */
export interface ResendRequested {
  id: string;
  cause: Cause;
  /** Only these endpoints, if they are subscribed. */
  endpointIds?: string[];
  event: SealedEvent;
}

/** On the queue and retry topics, and when parked: dispatches of one event, sharing one copy of its payload. */
export interface Parcel {
  dispatches: Dispatch[];
  cause: Cause;
  /** The settings that the router knew; nothing sends with older ones. */
  settingsRevision: number;
  event: SealedEvent;
}

// A frame is: "ML", the format version, a letter for its kind, the length of its JSON, the JSON, the sealed payload.
const MAGIC = 0x4d4c;
const FORMAT_VERSION = 1;
const JSON_START = 8;
const Kind = { event: 0x45, command: 0x43, parcel: 0x50 };

function frame(kind: number, fields: object, sealedData: Buffer): Buffer {
  const json = JSON.stringify(fields);
  const jsonLength = Buffer.byteLength(json);
  const bytes = Buffer.allocUnsafe(JSON_START + jsonLength + sealedData.length);
  bytes.writeUInt16BE(MAGIC, 0);
  bytes[2] = FORMAT_VERSION;
  bytes[3] = kind;
  bytes.writeUInt32BE(jsonLength, 4);
  bytes.write(json, JSON_START);
  bytes.set(sealedData, JSON_START + jsonLength);
  return bytes;
}

function unframe<Fields>(kind: number, bytes: Buffer): [Fields, Buffer] {
  if (bytes.length < JSON_START || bytes.readUInt16BE(0) !== MAGIC) throw new CorruptRecord('not a Malote record');
  if (bytes[2]! > FORMAT_VERSION) throw new NewerFormat(`record format ${bytes[2]} is newer than this release`);
  if (bytes[3] !== kind) throw new CorruptRecord('a record of another topic');
  const jsonEnd = JSON_START + bytes.readUInt32BE(4);
  try {
    return [(JSON.parse(bytes.toString('utf8', JSON_START, jsonEnd)) ?? {}) as Fields, bytes.subarray(jsonEnd)];
  } catch {
    throw new CorruptRecord('its header is not JSON');
  }
}

function eventOf(header: EventHeader | undefined, sealedData: Buffer): SealedEvent {
  const isWhole = isId('wbh', header?.id) && isId('bus', header.merchantId) && typeof header.type === 'string';
  if (!isWhole) throw new CorruptRecord('its header names no event');
  return { header, sealedData };
}

type Framed<T> = Omit<T, 'event'> & { header?: EventHeader };

export const encodeEvent = (event: SealedEvent): Buffer => frame(Kind.event, event.header, event.sealedData);

export const decodeEvent = (bytes: Buffer): SealedEvent => eventOf(...unframe<EventHeader>(Kind.event, bytes));

export const encodeCommand = ({ id, cause, endpointIds, event }: ResendRequested): Buffer =>
  frame(Kind.command, { id, cause, endpointIds, header: event.header }, event.sealedData);

export function decodeCommand(bytes: Buffer): ResendRequested {
  const [{ id, cause, endpointIds, header }, sealedData] = unframe<Framed<ResendRequested>>(Kind.command, bytes);
  if (!isId('cmd', id) || !cause) throw new CorruptRecord('its header names no command');
  return { id, cause, endpointIds, event: eventOf(header, sealedData) };
}

export const encodeParcel = ({ dispatches, cause, settingsRevision, event }: Parcel): Buffer =>
  frame(Kind.parcel, { dispatches, cause, settingsRevision, header: event.header }, event.sealedData);

export function decodeParcel(bytes: Buffer): Parcel {
  const [{ dispatches, cause, settingsRevision, header }, sealedData] = unframe<Framed<Parcel>>(Kind.parcel, bytes);
  if (!Array.isArray(dispatches) || !cause) throw new CorruptRecord('its header lists no dispatches');
  return { dispatches, cause, settingsRevision, event: eventOf(header, sealedData) };
}
