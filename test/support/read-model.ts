import { READ_MODEL_TABLES } from '#store/read-model/schema.js';

type Query = (sql: string) => Promise<any[]>;

/** Every row of the read model, as sorted text by table. How far the purge has looked is no part of the history. */
export async function readModelRows(query: Query): Promise<Record<string, string[]>> {
  const tables = READ_MODEL_TABLES.filter((table) => table !== 'erasure_progress');
  const lists = tables.map((table) => `ARRAY(SELECT t::text FROM ${table} t ORDER BY 1) AS ${table}`);
  return { ...(await query(`SELECT ${lists.join()}`))[0] };
}
