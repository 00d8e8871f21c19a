import type { PoolClient } from 'pg';
import { uuidAt, uuidOf } from './columns.js';

/** Whose rows, and made when: from `fromMs` up to but not including `toMs`. */
export interface Scope {
  merchantId: string;
  /** Also the rows of its sub-accounts. */
  withSubAccounts?: boolean;
  fromMs: number;
  toMs: number;
}

export interface Page {
  limit: number;
  ascending: boolean;
  /** The id of the last row of the page before. */
  after?: string;
  skip?: number;
}

/** The values of one statement. */
export class Parameters {
  readonly values: unknown[] = [];

  add(value: unknown, type: string): string {
    return `$${this.values.push(value)}::${type}`;
  }

  id(id: string): string {
    return this.add(uuidOf(id), 'uuid');
  }

  ids(ids: string[]): string {
    return this.add(ids.map(uuidOf), 'uuid[]');
  }
}

/**
 * Ranges of one index, each already in the order of `key`, so that a page costs the same however rare its rows are.
 * There is a range for each of the `branches` and each combination of the values in `each`. The table's alias is `t`.
 */
export interface Seek {
  table: string;
  key: string;
  /** Alternatives that no row meets twice. */
  branches: string[];
  /** An array of values for each of some columns. */
  each?: Record<string, string>;
  /** Conditions that the rows found must meet besides. They are kept from the choice of index. */
  checks?: string[];
}

export const ownersOf = (scope: Scope, parameters: Parameters, alias = 't'): string[] => {
  const merchant = parameters.id(scope.merchantId);
  return [
    `${alias}.merchant_id = ${merchant}`,
    ...(scope.withSubAccounts ? [`${alias}.platform_id = ${merchant}`] : []),
  ];
};

export const anyOf = (conditions: string[]): string => `(${conditions.join(' OR ')})`;

// The lists' indexes are declared so; see the schema.
export const directionOf = (ascending: boolean): string => (ascending ? 'ASC NULLS FIRST' : 'DESC NULLS LAST');

/** Selects `key` and the `columns` for the start of each range: enough rows to make the page from, if there is one. */
export function rangesOf(
  seek: Seek,
  scope: Scope,
  parameters: Parameters,
  page?: Page,
  columns: string[] = [],
): string {
  const key = `t.${seek.key}`;
  const each = Object.entries(seek.each ?? {});
  const conditions = [
    ...each.map(([column]) => `t.${column} = each_${column}`),
    `${key} >= ${parameters.add(uuidAt(scope.fromMs), 'uuid')} AND ${key} < ${parameters.add(uuidAt(scope.toMs), 'uuid')}`,
    ...(page?.after ? [`${key} ${page.ascending ? '>' : '<'} ${parameters.id(page.after)}`] : []),
    ...(seek.checks ?? []).map((check) => `(${check}) IS TRUE`),
  ];
  const sources = each.map(([column, values]) => `unnest(${values}) each_${column}, `).join('');
  const rangeOf = (branch: string) => `
    SELECT found.* FROM ${sources} LATERAL (
      SELECT ${[`${key} AS key`, ...columns].join()} FROM ${seek.table} t WHERE ${[branch, ...conditions].join(' AND ')}
      ORDER BY ${key} ${directionOf(page?.ascending ?? true)} LIMIT ${page ? (page.skip ?? 0) + page.limit : 'ALL'}
    ) found`;
  return seek.branches.map(rangeOf).join(' UNION ALL ');
}

export const pageOf = (ranges: string, { ascending, skip = 0, limit }: Page): string =>
  `SELECT DISTINCT * FROM (${ranges}) ranges ORDER BY key ${directionOf(ascending)} OFFSET ${skip} LIMIT ${limit}`;

/** The page to give `rangesOf` for a count that stops at `cap`. */
export const upTo = (cap?: number): Page | undefined =>
  cap === undefined ? undefined : { limit: cap, ascending: false };

export async function countOf(client: PoolClient, rows: string, parameters: Parameters, cap?: number): Promise<number> {
  const text = `SELECT count(*) FROM (${rows} LIMIT ${cap ?? 'ALL'}) counted`;
  return (await client.query<{ count: number }>(text, parameters.values)).rows[0]!.count;
}

/** The values of the column that follows `branches` in an index, at one descent for each. */
export async function distinctValues<Value>(
  client: PoolClient,
  { table, branches }: Pick<Seek, 'table' | 'branches'>,
  column: string,
  parameters: Parameters,
): Promise<Value[]> {
  const first = (branch: string) => `(SELECT t.${column} FROM ${table} t WHERE ${branch} ORDER BY 1 LIMIT 1)`;
  const valuesOf = (branch: string) => `(
    WITH RECURSIVE seen (value) AS (
      SELECT ${first(branch)} UNION ALL
      SELECT ${first(`${branch} AND t.${column} > seen.value`)} FROM seen WHERE value IS NOT NULL
    ) SELECT value FROM seen WHERE value IS NOT NULL)`;
  const { rows } = await client.query<{ value: Value }>(branches.map(valuesOf).join(' UNION '), parameters.values);
  return rows.map(({ value }) => value);
}
