import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import type { ErrorCode } from '#runtime/error-envelope.js';
import { SCOPE_EXTENSION } from '../auth/scope.js';
import { Link } from '../http/blocks.js';
import { ERRORS_EXTENSION } from '../http/operation.js';
import { ERROR_SCHEMA, errorResponses, referencesTo } from './error-responses.js';
import { addPublishOperations } from './publish-operations.js';

type Operation = NonNullable<OpenAPIObject['paths'][string]['get']> & {
  [SCOPE_EXTENSION]: string;
  [ERRORS_EXTENSION]?: ErrorCode[];
};

const ANYWHERE: ErrorCode[] = ['invalidParameters', 'unauthorized', 'forbidden', 'serverError', 'unavailable'];

const ACTING_ACCOUNT = {
  name: 'X-Selectwin-Account',
  in: 'header',
  description: "Acts as this sub-account with a platform's key, or as any merchant with the admin key",
  schema: { type: 'string' },
} as const;

/** Adds what follows from the frame: the scope, the acting account and the errors. */
function complete(path: string, method: string, operation: Operation): void {
  const scope = operation[SCOPE_EXTENSION];
  const errors = [...ANYWHERE, ...(operation[ERRORS_EXTENSION] ?? [])];
  if (path.includes('{')) errors.push('notFound');
  if (method !== 'get') errors.push('payloadTooLarge');
  if (method === 'get' && scope === 'read') errors.push('rateLimited');
  delete operation[ERRORS_EXTENSION];

  Object.assign(operation.responses, referencesTo(errors));
  const needs = scope === 'any' ? 'Any key may call it.' : `Needs the \`${scope}\` scope.`;
  operation.description = [operation.description, needs].filter(Boolean).join('\n\n');
  const parameters = operation.parameters ?? [];
  // In a query a list is written with commas.
  for (const parameter of parameters) {
    if ('in' in parameter && (parameter.schema as { type?: string }).type === 'array') parameter.explode = false;
  }
  operation.parameters = [...parameters, { $ref: '#/components/parameters/ActingAccount' }];
}

export function buildDocument(app: INestApplication): OpenAPIObject {
  const outline = new DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle('Malote')
    .setVersion('1')
    .setDescription('Publish events, have them delivered to webhook endpoints and partners, and find or resend them.')
    .setLicense('MIT', 'https://opensource.org/license/mit')
    .addApiKey({ type: 'apiKey', in: 'header', name: 'SelectKey' }, 'SelectKey')
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'sl_live_…' }, 'Bearer')
    .addSecurityRequirements('SelectKey')
    .addSecurityRequirements('Bearer')
    .build();
  const document = SwaggerModule.createDocument(app, outline, {
    extraModels: [Link],
    operationIdFactory: (_controller, handler) => handler,
  });

  addPublishOperations(document);
  Object.assign(document.components!.schemas!, { ErrorEnvelope: ERROR_SCHEMA });
  Object.assign(document.components!, { responses: errorResponses(), parameters: { ActingAccount: ACTING_ACCOUNT } });
  for (const [path, item] of Object.entries(document.paths)) {
    for (const [method, operation] of Object.entries(item)) complete(path, method, operation as Operation);
  }
  return document;
}

/** `/openapi.json` and `/docs`. The document is built when it is first asked for. */
export function serveDocs(app: INestApplication): void {
  let document: OpenAPIObject | undefined;
  SwaggerModule.setup('docs', app, () => (document ??= buildDocument(app)), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Malote API',
    // Swagger UI would otherwise send the document to a validator on another host.
    swaggerOptions: { validatorUrl: null },
  });
}
