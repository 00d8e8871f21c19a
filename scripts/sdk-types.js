// Prints the SDK's types for the OpenAPI document in the file named.
import { pathToFileURL } from 'node:url';
import openapiTS, { astToString } from 'openapi-typescript';

// A field that has a default may still be left out of a request.
const types = await openapiTS(pathToFileURL(process.argv[2]), { defaultNonNullable: false });
process.stdout.write(
  `// Generated from the OpenAPI document by \`npm run sdk:types\`. Do not edit.\n${astToString(types)}`,
);
