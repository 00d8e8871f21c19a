import { ApiProperty } from '@nestjs/swagger';
import type { IdPrefix } from '#domain/ids.js';

interface Notes {
  description?: string;
  example?: unknown;
  nullable?: boolean;
  required?: boolean;
}

const property = (schema: object, notes: Notes) => ApiProperty({ ...schema, ...notes });

export const ApiId = (prefix: IdPrefix, notes: Notes = {}) =>
  property({ type: String, example: `${prefix}_019ca8bd42c00000c1f5a3e27d90b846` }, notes);

export const ApiText = (example: string, notes: Notes = {}) => property({ type: String, example }, notes);

export const ApiWhole = (example: number, notes: Notes = {}) => property({ type: 'integer', example }, notes);

export const ApiTime = (notes: Notes = {}) =>
  property({ type: String, format: 'date-time', example: '2026-03-01T09:30:00.000Z' }, notes);

/** In OpenAPI 3.0 a nullable enum must list the null itself. */
export const ApiChoice = (choices: readonly string[], notes: Notes = {}) =>
  property({ type: String, enum: notes.nullable ? [...choices, null] : choices, example: choices[0] }, notes);

export const HASH_EXAMPLE = '44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a';
