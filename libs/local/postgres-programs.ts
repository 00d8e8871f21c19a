import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

// Debian, Red Hat and Homebrew keep the server off the PATH, in a folder for each version.
const VERSION_FOLDERS = [
  { parent: '/usr/lib/postgresql', name: /^\d+$/ },
  { parent: '/usr', name: /^pgsql-\d+$/ },
  { parent: '/opt/homebrew/opt', name: /^postgresql@\d+$/ },
  { parent: '/usr/local/opt', name: /^postgresql@\d+$/ },
];

/** The folder with `initdb` and `postgres`: on the PATH, or else the newest installed. */
export function findPostgres(): string | undefined {
  const installed = VERSION_FOLDERS.filter(({ parent }) => existsSync(parent)).flatMap(({ parent, name }) =>
    readdirSync(parent)
      .filter((entry) => name.test(entry))
      .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
      .map((entry) => join(parent, entry, 'bin')),
  );
  return [...(process.env.PATH?.split(delimiter) ?? []), ...installed].find((dir) =>
    ['initdb', 'postgres'].every((program) => existsSync(join(dir, program))),
  );
}
