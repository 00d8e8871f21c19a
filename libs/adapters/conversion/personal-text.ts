import { unescape } from 'node:querystring';
import { digitsOf, hashed } from './identifiers.js';

const EMAIL = /[^\s@]@[^\s@.]+\.[^\s@]/;
/** The end of a phone number, which is the same with or without its country code. */
const SUBSCRIBER_DIGITS = 8;

/** Ids and page URLs go to partners unhashed, and are sometimes made from the buyer's email or phone. */
export class PersonalText {
  private readonly subscriber: string | undefined;

  constructor(phone = '') {
    const digits = digitsOf(phone);
    if (digits.length >= SUBSCRIBER_DIGITS - 1) this.subscriber = digits.slice(-SUBSCRIBER_DIGITS);
  }

  /** Hashed if it is personal, which leaves it as unique as it was. */
  safeId<Id extends string | undefined>(id: Id): Id {
    return id && this.isIn(id) ? (hashed(id) as Id) : id;
  }

  /** Each personal part of its path, query or fragment is replaced. */
  safeUrl({ origin, pathname, search, hash }: URL): string {
    const rest = pathname + search + hash;
    return origin + rest.replace(/[^/?&=#]+/g, (part) => (this.isIn(unescape(unescape(part))) ? 'redacted' : part));
  }

  private isIn(text: string): boolean {
    return EMAIL.test(text) || (this.subscriber !== undefined && digitsOf(text).includes(this.subscriber));
  }
}
