// Writes schemas/ from the schemas that the projector holds facts to. A test fails when they differ.
import { writeFile } from 'node:fs/promises';
import { format, resolveConfig } from 'prettier';
import { FACT_SCHEMAS } from '../dist/src/projector/fact-schemas.js';

for (const [type, schema] of Object.entries(FACT_SCHEMAS)) {
  const filepath = `schemas/${type}.json`;
  await writeFile(filepath, await format(JSON.stringify(schema), { ...(await resolveConfig(filepath)), filepath }));
}
