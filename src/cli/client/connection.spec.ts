import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connectionOf } from './connection.js';

const MALOTE_DATA_DIR = mkdtempSync(join(tmpdir(), 'malote-'));
const dev = { url: 'http://127.0.0.1:8123', apiKey: 'dev', adminKey: 'dev-admin' };
writeFileSync(join(MALOTE_DATA_DIR, 'credentials.json'), JSON.stringify(dev));
afterAll(() => rmSync(MALOTE_DATA_DIR, { recursive: true }));

it.each([
  ['those of malote dev by default', {}, {}, dev.url, 'dev'],
  ['its admin key when asked', { admin: true }, { MALOTE_API_KEY: 'env' }, dev.url, 'dev-admin'],
  [
    'the environment over them',
    {},
    { MALOTE_URL: 'https://a.test/', MALOTE_API_KEY: ' env\r' },
    'https://a.test',
    'env',
  ],
  [
    'flags over all',
    { url: 'https://b.test', key: 'flag' },
    { MALOTE_URL: 'https://a.test', MALOTE_API_KEY: 'env' },
    'https://b.test',
    'flag',
  ],
  ['no blank setting', {}, { MALOTE_URL: '', MALOTE_API_KEY: ' ' }, dev.url, 'dev'],
  ['no development key for another server', { url: 'https://b.test' }, {}, 'https://b.test', undefined],
])('the URL and key are %s', (_name, flags, environment, url, key) => {
  expect(connectionOf(flags, { MALOTE_DATA_DIR, ...environment })).toMatchObject({ url, key });
});
