import { isIP } from 'node:net';
import currencies from 'currency-codes';
import { idempotencyKeyOf } from '#domain/event.js';
import { type Delivery, InvalidPayload, isPing, occurredAtMsOf } from '../adapter.js';
import { isObject } from '../http/message.js';
import { textAt } from '../payload-text.js';
import { PersonalText } from './personal-text.js';

const USER_FIELDS = [
  ...['email', 'phone', 'firstName', 'lastName', 'externalId', 'ip', 'userAgent'],
  ...['fbc', 'fbp', 'ttclid', 'ttp', 'clientId', 'appInstanceId'],
] as const;
const CLOCK_SKEW_MS = 60_000;
// ISO 4217, and not Intl, which gives forints, rupiahs and Colombian pesos no minor unit.
const MINOR_UNITS = new Map(currencies.data.map(({ code, digits }) => [code, 10 ** digits]));

/** The one shape of `data` that the advertising partners read, checked and trimmed. Nothing is hashed yet. */
export interface Conversion {
  dedupId: string;
  atMs: number;
  /** In whole units of `currency`. */
  value?: number;
  currency?: string;
  url?: string;
  orderId?: string;
  user: Partial<Record<(typeof USER_FIELDS)[number], string>>;
}

export function required<T>(value: T | undefined, field: string, why: string): T {
  if (value === undefined) throw new InvalidPayload(`${field} is required ${why}`);
  return value;
}

function objectAt(field: string, value: unknown): Record<string, unknown> {
  if (!isObject(value)) throw new InvalidPayload(`${field} must be an object`);
  return value;
}

function moneyOf(minor: string | undefined, code: string | undefined): Pick<Conversion, 'value' | 'currency'> {
  const currency = code?.toUpperCase();
  if (currency && !MINOR_UNITS.has(currency)) throw new InvalidPayload('data.currency must be an ISO 4217 code');
  if (minor === undefined) return { currency };
  if (!/^-?\d{1,15}$/.test(minor))
    throw new InvalidPayload("data.value must be a whole number in the currency's minor unit");
  return { value: Number(minor) / MINOR_UNITS.get(required(currency, 'data.currency', 'with data.value'))!, currency };
}

function pageOf(text: string): URL {
  const url = /^https?:\/\//i.test(text) ? URL.parse(text) : null;
  if (!url) throw new InvalidPayload('data.url must be an http or https URL');
  return url;
}

/** A ping is nobody's and is worth nothing, whatever its payload says. */
function pingOf({ event, nowMs }: Delivery): Conversion {
  const id = event.header.id;
  const user = { externalId: id, userAgent: 'Malote', clientId: '1.1', appInstanceId: '0'.repeat(32) };
  return { dedupId: id, atMs: nowMs, url: 'https://example.com/', user };
}

export function conversionOf(delivery: Delivery): Conversion {
  if (isPing(delivery)) return pingOf(delivery);
  const { event, nowMs } = delivery;
  const atMs = occurredAtMsOf(event.header);
  if (atMs > nowMs + CLOCK_SKEW_MS) throw new InvalidPayload('occurredAt is in the future');

  const text = (value: unknown, ...path: string[]): string | undefined => {
    if (value === undefined || value === null) return undefined;
    if (typeof value === 'string') return value.trim() || undefined;
    if (typeof value === 'number') return Number.isSafeInteger(value) ? String(value) : textAt(event.data, path);
    throw new InvalidPayload(`data.${path.join('.')} must be a string or a number`);
  };
  const data = objectAt('data', JSON.parse(event.data.toString()));
  const given = objectAt('data.user', data.user ?? {});
  const user: Conversion['user'] = {};
  for (const name of USER_FIELDS) user[name] = text(given[name], 'user', name);
  if (user.ip && !isIP(user.ip)) throw new InvalidPayload('data.user.ip must be one IP address');

  const personal = new PersonalText(user.phone);
  const url = text(data.url, 'url');
  user.externalId = personal.safeId(user.externalId);
  user.clientId = personal.safeId(user.clientId);
  return {
    dedupId: personal.safeId(idempotencyKeyOf(event.header)),
    atMs: Math.min(atMs, nowMs),
    ...moneyOf(text(data.value, 'value'), text(data.currency, 'currency')),
    url: url && personal.safeUrl(pageOf(url)),
    orderId: personal.safeId(text(data.orderId, 'orderId')),
    user,
  };
}

/** A conversion that cannot be matched to anybody is accepted by some partners, and then counts for nothing. */
export function requireIdentifier(identifiers: unknown[], names: string): void {
  if (!identifiers.some(Boolean)) throw new InvalidPayload(`data.user needs one of ${names}`);
}
