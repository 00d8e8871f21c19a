// Takes a fresh clone to where `start`, `test` or `bench` can run. It runs before any package is installed.
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { shell } from './shell.js';

const purpose = process.argv[2];
const packagesIn = (lockFile) => JSON.parse(readFileSync(lockFile, 'utf8')).packages;

function areDependenciesInstalled() {
  // npm writes this file last.
  if (!existsSync('node_modules/.package-lock.json')) return false;
  // `npm ci` would empty a folder that other checkouts share.
  if (lstatSync('node_modules').isSymbolicLink()) return true;
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Malote needs Node.js 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

if (!areDependenciesInstalled()) {
  console.error('Installing dependencies…');
  shell('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error');
}
shell('node scripts/build.js server console');

// `malote dev` sees to its own needs, which depend on its settings.
if (purpose !== 'start') {
  const { FOR_KAFKA, FOR_POSTGRES, program, provide } = await import('#local/prerequisites.js');
  const forTests = purpose === 'test' ? ['chromium', 'curl', 'jq', 'kcat', 'openssl'].map(program) : [];
  await provide([...FOR_KAFKA, ...FOR_POSTGRES, ...forTests]).catch((error) => {
    console.error(error.message);
    process.exit(1);
  });
}
