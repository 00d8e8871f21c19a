#!/usr/bin/env node
import { loadEnvFile } from './cli/env-file.js';
import { program } from './cli/program.js';

try {
  await loadEnvFile('.env', process.env);
  await program.parseAsync();
} catch (error) {
  const { SetupError } = await import('#runtime/config.js');
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exit(1);
}
