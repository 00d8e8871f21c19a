// Builds the named parts, or all, into dist/. A part whose sources have not changed is left as it is.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { shell } from './shell.js';

const PARTS = {
  declarations: {
    sources: ['libs/client'],
    outputs: ['dist/types'],
    command: 'tsc --project libs/client/tsconfig.declarations.json',
  },
  server: {
    sources: ['src', 'libs', 'bench', '.swcrc'],
    outputs: ['dist/src', 'dist/libs', 'dist/bench'],
    command:
      'swc src libs bench --out-dir dist --ignore "**/*.spec.ts" --copy-files --quiet && chmod +x dist/src/main.js',
  },
  console: {
    sources: ['console', 'libs/client', 'libs/domain'],
    outputs: ['dist/console'],
    command: 'vite build console --logLevel warn',
  },
};

function filesAt(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return readdirSync(path).flatMap((name) => (name === 'node_modules' ? [] : filesAt(join(path, name))));
}

function fingerprintOf({ sources, command }) {
  const hash = createHash('sha256').update(command);
  for (const file of [...sources, 'package-lock.json'].flatMap(filesAt)) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : Object.keys(PARTS)) {
  const part = PARTS[name];
  const stamp = join(part.outputs[0], '.built-from');
  const fingerprint = fingerprintOf(part);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprint) continue;

  console.error(`Building the ${name}…`);
  for (const output of part.outputs) rmSync(output, { recursive: true, force: true });
  shell(part.command);
  writeFileSync(stamp, fingerprint);
}
