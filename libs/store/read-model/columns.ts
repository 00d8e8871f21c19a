import { Column, type ValueTransformer } from 'typeorm';
import type { IdPrefix } from '#domain/ids.js';

const PREFIX_LENGTH = 4;
/** The latest time that an id can tell. */
export const END_OF_TIME_MS = 2 ** 48 - 1;

/** An id is stored as its 16 bytes, which keeps its order and halves every index. */
export const uuidOf = (id: string): string => id.slice(PREFIX_LENGTH);

/** Sorts below every id made at or after `ms`, and above every earlier one. */
export const uuidAt = (ms: number): string =>
  Math.min(Math.max(ms, 0), END_OF_TIME_MS).toString(16).padStart(12, '0').padEnd(32, '0');

/** Far quicker than the driver's own, which escapes each element. */
export const uuidArray = (ids: string[]): string => `{${ids.map(uuidOf).join()}}`;

export class IdCodec implements ValueTransformer {
  constructor(private readonly prefix: IdPrefix) {}

  to = (id: string | null): string | null => id && uuidOf(id);
  from = (uuid: string | null): string | null => uuid && `${this.prefix}_${uuid.replaceAll('-', '')}`;
}

/** One of a few names, stored as its place among them. A release that reorders them must rebuild the read model. */
export class ChoiceCodec implements ValueTransformer {
  constructor(private readonly names: readonly string[]) {}

  to = (name: string | null): number | null => (name === null ? null : this.names.indexOf(name));
  from = (place: number | null): string | null => (place === null ? null : this.names[place]!);
}

interface Options {
  primary?: boolean;
  nullable?: boolean;
}

export const IdColumn = (prefix: IdPrefix, options: Options = {}): PropertyDecorator =>
  Column('uuid', { ...options, transformer: new IdCodec(prefix) });

export const ChoiceColumn = (names: readonly string[], options: Options = {}): PropertyDecorator =>
  Column('smallint', { ...options, transformer: new ChoiceCodec(names) });
