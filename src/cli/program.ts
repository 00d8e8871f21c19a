import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { addClientCommands } from './client/commands.js';
import { addServerCommands } from './server/commands.js';

const manifest = readFileSync(new URL('../../../package.json', import.meta.url), 'utf8');
const { description, version } = JSON.parse(manifest) as { description: string; version: string };

export const program = new Command('malote').description(description).version(version).showSuggestionAfterError();

addServerCommands(program);
addClientCommands(program);
