import { isObject } from 'class-validator';
import { isOwnEventType, TEST_EVENT_TYPE } from '#domain/event.js';
import { invalid } from '#domain/refusal.js';
import { matching } from '../http/fields.js';

const SEGMENTS = '[\\w:/-]+(?:\\.[\\w:/-]+)*';

export const eventType = matching(
  new RegExp(`^(?=.{1,255}$)${SEGMENTS}$`),
  'up to 255 letters, digits, hyphens, underscores, colons or slashes, in parts joined by dots, such as order.paid',
);

export function checkPublishable(type: string, field: string): void {
  if (type === TEST_EVENT_TYPE || isOwnEventType(type))
    throw invalid(field, `must not be ${type}, which only Malote sends`);
}

export const eventPattern = matching(
  new RegExp(`^(?=.{1,255}$)(?:\\*|${SEGMENTS}(?:\\.\\*)?)$`),
  'a type such as order.paid, a prefix such as order.*, or *',
);

export const schemaVersion = matching(
  /^[\w.-]{1,64}$/,
  'text of up to 64 letters, digits, dots or hyphens, such as "1"',
);

/** Purposes and channels are kept in lower case. */
export const tidyWord = (value: unknown): unknown => (typeof value === 'string' ? value.trim().toLowerCase() : value);

export const purpose = {
  ...matching(/^[a-z][\w.:-]{0,63}$/, 'a purpose such as ad_user_data, of up to 64 characters'),
  tidy: tidyWord,
};

export const MAX_PURPOSES = 32;

/** Where two spellings of one purpose disagree, the denial stands. */
export function tidyConsent(consent: unknown): unknown {
  if (!isObject(consent)) return consent;
  const tidied = new Map<unknown, unknown>();
  for (const [name, value] of Object.entries(consent)) {
    if (tidied.get(tidyWord(name)) !== 'denied') tidied.set(tidyWord(name), tidyWord(value));
  }
  return Object.fromEntries(tidied);
}
