import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadEnvFile } from './env-file.js';

const dir = mkdtempSync(join(tmpdir(), 'malote-env-'));
afterAll(() => rmSync(dir, { recursive: true }));

async function load(content, environment = {}) {
  writeFileSync(join(dir, '.env'), content);
  await loadEnvFile(join(dir, '.env'), environment);
  return environment;
}

const CLEAN = 'MALOTE_PORT=9090\nMALOTE_MASTER_KEY=a+b/c=\n';

it.each([
  ['clean', CLEAN],
  ['with a BOM', `\uFEFF${CLEAN}`],
  ['with CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['with CR', CLEAN.replaceAll('\n', '\r')],
  ['with export', 'export MALOTE_PORT=9090\nexport MALOTE_MASTER_KEY=a+b/c='],
  ['with quotes', `MALOTE_PORT="9090"\nMALOTE_MASTER_KEY='a+b/c='\n`],
  ['with spaces', '  MALOTE_PORT = 9090  \n \n\tMALOTE_MASTER_KEY =\ta+b/c= \n'],
  ['with comments', '# Malote\nMALOTE_PORT=9090 # the API\n\nMALOTE_MASTER_KEY=a+b/c=\n'],
])('reads a file %s', async (_, content) => {
  expect(await load(content)).toEqual({ MALOTE_PORT: '9090', MALOTE_MASTER_KEY: 'a+b/c=' });
});

it('lets the environment win', async () => {
  expect(await load(CLEAN, { MALOTE_PORT: '1' })).toMatchObject({ MALOTE_PORT: '1' });
});

it.each([`\uFEFF${CLEAN}`, CLEAN])('names UTF-16 as the cause', async (content) => {
  await expect(load(Buffer.from(content, 'utf16le'))).rejects.toThrow(/UTF-16.*Save it as UTF-8/);
});

it('passes over a folder named .env, such as a Python environment', async () => {
  const environment = {};
  await loadEnvFile(dir, environment);
  expect(environment).toEqual({});
});
