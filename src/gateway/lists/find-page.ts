import type { ObjectLiteral, SelectQueryBuilder } from 'typeorm';
import type { IdPrefix } from '#domain/ids.js';
import type { Found } from './list-envelope.js';
import { idBoundAt, type PageRequest, TOTAL_CAP } from './list-query.js';

async function readPage<Row extends ObjectLiteral>(
  matching: SelectQueryBuilder<Row>,
  key: string,
  { limit, skip, after, ascending }: PageRequest,
): Promise<Found<Row>> {
  const column = `${matching.alias}.${key}`;
  const [counted, parameters] = matching
    .clone()
    .select('1')
    .limit(TOTAL_CAP + 1)
    .getQueryAndParameters();
  const [{ total }] = await matching.dataSource.query<[{ total: number }]>(
    `SELECT count(*) AS total FROM (${counted}) counted`,
    parameters,
  );
  if (after !== undefined) matching.andWhere(`${column} ${ascending ? '>' : '<'} :after`, { after });
  const rows = await matching
    .orderBy(column, ascending ? 'ASC' : 'DESC')
    .offset(skip)
    .limit(limit + 1)
    .getMany();
  return { rows, total };
}

/** Reads one page of what `matching` selects, in the order of the property `key`. */
export function findPageBy<Row extends { createdAt: Date }>(
  matching: SelectQueryBuilder<Row>,
  key: string,
  page: PageRequest,
): Promise<Found<Row>> {
  const bounds = { fromMs: page.fromMs, lastMs: page.toMs - 1 };
  matching.andWhere(`extract(epoch FROM ${matching.alias}.createdAt) * 1000 BETWEEN :fromMs AND :lastMs`, bounds);
  return readPage(matching, key, page);
}

/** Like `findPageBy`, for rows whose ids give both their order and their time. */
export function findPage<Row extends { id: string }>(
  matching: SelectQueryBuilder<Row>,
  prefix: IdPrefix,
  page: PageRequest,
): Promise<Found<Row>> {
  const bounds = { fromId: idBoundAt(prefix, page.fromMs), toId: idBoundAt(prefix, page.toMs) };
  matching.andWhere(`${matching.alias}.id >= :fromId AND ${matching.alias}.id < :toId`, bounds);
  return readPage(matching, 'id', page);
}
