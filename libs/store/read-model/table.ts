import { pipeline } from 'node:stream/promises';
import type { PoolClient } from 'pg';
import copyStreams from 'pg-copy-streams';
import { type ColumnOptions, getMetadataArgsStorage, type ValueTransformer } from 'typeorm';
import { snakeCase } from 'typeorm/util/StringUtils.js';
import { BinaryCopy } from './binary-copy.js';

type Write = (copy: BinaryCopy, value: never) => void;

/** Postgres refuses a NUL in text, and an index entry of more than 2,700 bytes. */
const storable = (text: string, length?: number): string =>
  (text.includes('\0') ? text.replaceAll('\0', '\ufffd') : text).slice(0, length);

function writerOf({ type, length, transformer }: ColumnOptions): Write {
  const codec = transformer as ValueTransformer | undefined;
  const writers: Record<string, Write> = {
    uuid: (copy, id: string) => copy.uuid(id),
    text: (copy, text: string) => copy.text(storable(text)),
    varchar: (copy, text: string) => copy.text(storable(text, length as number)),
    json: (copy, value: unknown) => copy.text(JSON.stringify(value)),
    bytea: (copy, bytes: Buffer) => copy.bytes(bytes),
    boolean: (copy, flag: boolean) => copy.boolean(flag),
    smallint: (copy, value: number) => copy.smallint(codec ? (codec.to(value) as number) : value),
    integer: (copy, value: number) => copy.integer(value),
    bigint: (copy, value: number) => copy.bigint(value),
  };
  return writers[type as string]!;
}

/** Moves an entity's rows in bulk, at a small part of what the entity manager costs for each. */
export class Table<Row extends object> {
  readonly name: string;
  private readonly columns;

  constructor(entity: new () => Row) {
    const storage = getMetadataArgsStorage();
    this.name = storage.filterTables(entity)[0]!.name!;
    this.columns = storage
      .filterColumns([Object.getPrototypeOf(entity) as typeof entity, entity])
      .map(({ propertyName, options }) => ({
        property: propertyName as keyof Row & string,
        name: snakeCase(propertyName),
        codec: options.transformer as ValueTransformer | undefined,
        write: writerOf(options),
      }));
  }

  /** The select list that `read` expects. The columns in `without` come back null. */
  selection(alias: string, without: (keyof Row)[] = []): string {
    return this.columns
      .map(({ property, name }) => `${without.includes(property) ? 'NULL' : `${alias}.${name}`} AS "${property}"`)
      .join(', ');
  }

  async read(client: PoolClient, text: string, values: unknown[] = []): Promise<Row[]> {
    const { rows } = await client.query<Row>(text, values);
    for (const { property, codec } of this.columns) {
      if (codec) for (const row of rows) row[property] = codec.from(row[property]) as never;
    }
    return rows;
  }

  async copy(client: PoolClient, rows: Row[]): Promise<void> {
    if (rows.length === 0) return;
    const copy = new BinaryCopy();
    for (const row of rows) {
      copy.startRow(this.columns.length);
      for (const { property, write } of this.columns) {
        const value = row[property];
        if (value === null) copy.null();
        else write(copy, value as never);
      }
    }
    const names = this.columns.map(({ name }) => name).join();
    await pipeline(copy.end(), client.query(copyStreams.from(`COPY ${this.name} (${names}) FROM STDIN BINARY`)));
  }
}
