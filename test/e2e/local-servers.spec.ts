import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { startPostgres } from '#local/postgres.js';
import { query } from '../support/index.js';

it('local Postgres wants its password, and keeps what was committed through a kill', async () => {
  const dir = await mkdtemp(join(process.env.TEST_DIR, 'postgres-'));
  const postgres = await startPostgres({ dir, password: 'right' });
  try {
    await expect(query(postgres.url.replace('right', 'wrong'), 'SELECT 1')).rejects.toThrow(/password/);
    await query(postgres.url, `CREATE TABLE kept AS SELECT current_setting('fsync') AS fsync`);
    await postgres.kill();
    await postgres.start();
    expect(await query(postgres.url, 'SELECT * FROM kept')).toEqual([{ fsync: 'on' }]);
  } finally {
    await postgres.stop();
  }
});
