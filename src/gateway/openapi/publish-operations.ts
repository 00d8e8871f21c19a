import type { OpenAPIObject } from '@nestjs/swagger';
import { SCOPE_EXTENSION } from '../auth/scope.js';
import { ERRORS_EXTENSION } from '../http/operation.js';
import { EVENT_SCHEMA, idempotencyKey, MAX_BATCH_EVENTS } from '../publishing/event-schema.js';
import { BATCH_PATH, PUBLISH_PATH } from '../publishing/publish-routes.js';

const schemaNamed = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const json = (name: string) => ({ 'application/json': { schema: schemaNamed(name) } });
const objectWith = (properties: Record<string, object>) => ({
  type: 'object',
  required: Object.keys(properties),
  properties,
});
const eventId = { type: 'string', example: 'wbh_019b76daa8000000e6091cb4f2a7d358' };

const SCHEMAS = {
  NewEvent: EVENT_SCHEMA,
  NewEventBatch: {
    ...objectWith({
      events: { type: 'array', minItems: 1, maxItems: MAX_BATCH_EVENTS, items: schemaNamed('NewEvent') },
    }),
    additionalProperties: false,
  },
  AcceptedEvent: objectWith({
    id: eventId,
    type: { type: 'string' },
    createdAt: { type: 'string', format: 'date-time' },
  }),
  AcceptedEventBatch: objectWith({ data: { type: 'array', items: objectWith({ id: eventId }) } }),
};

function operation(operationId: string, summary: string, suffix: string, keyDescription: string) {
  return {
    operationId,
    summary,
    description: 'The 202 comes once everything is durable in Kafka. After a 503, retry with an idempotency key.',
    tags: ['Events'],
    parameters: [
      { name: 'Idempotency-Key', in: 'header' as const, description: keyDescription, schema: idempotencyKey.schema },
    ],
    requestBody: { required: true, content: json(`NewEvent${suffix}`) },
    responses: { 202: { description: 'Accepted', content: json(`AcceptedEvent${suffix}`) } },
    [SCOPE_EXTENSION]: 'publish',
    [ERRORS_EXTENSION]: ['idempotencyConflict'],
  };
}

/** These two routes are not Nest's, so it cannot describe them. */
export function addPublishOperations({ paths, components }: OpenAPIObject): void {
  Object.assign(components!.schemas!, SCHEMAS);
  (paths[PUBLISH_PATH] ??= {}).post = operation(
    'publishEvent',
    'Publish an event',
    '',
    'For 24 hours, the same key and body give the same event',
  );
  (paths[BATCH_PATH] ??= {}).post = operation(
    'publishEventBatch',
    'Publish a batch; one invalid event refuses it all',
    'Batch',
    'Gives each event that has no key of its own this one, with a colon and its index',
  );
}
