import { applyDecorators, type Type as Class } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { Transform, Type } from 'class-transformer';
import { IsOptional, isBoolean, isInt, isNumber, isObject, ValidateBy, ValidateNested } from 'class-validator';

/** What a value must be: checked by class-validator, and told by OpenAPI and by the error message. */
export interface Shape {
  schema: Record<string, unknown>;
  /** Completes "must be". */
  expected: string;
  accepts(value: unknown): boolean;
  /** Turns what people type into the one spelling that is kept. */
  tidy?(value: unknown): unknown;
  /** Reads the value from a query string. */
  parse?(text: string): unknown;
}

interface Notes {
  description?: string;
  example?: unknown;
  default?: unknown;
  writeOnly?: boolean;
}

export const text = (maxLength = 255): Shape => ({
  schema: { type: 'string', minLength: 1, maxLength },
  expected: `text of 1 to ${maxLength} characters`,
  accepts: (value) => typeof value === 'string' && value.length > 0 && value.length <= maxLength,
});

export const trimmed = (shape: Shape): Shape => ({
  ...shape,
  tidy: (value) => (typeof value === 'string' ? value.trim() : value),
});

export const matching = (pattern: RegExp, expected: string): Shape => ({
  schema: { type: 'string', pattern: pattern.source },
  expected,
  accepts: (value) => typeof value === 'string' && pattern.test(value),
});

const parseNumber = (given: string) => (/^\s*-?\d+(\.\d+)?\s*$/.test(given) ? Number(given) : given);

export const whole = (minimum: number, maximum: number): Shape => ({
  schema: { type: 'integer', minimum, maximum },
  expected: `a whole number from ${minimum} to ${maximum}`,
  accepts: (value) => isInt(value) && (value as number) >= minimum && (value as number) <= maximum,
  parse: parseNumber,
});

export const decimal = (minimum: number, maximum: number): Shape => ({
  schema: { type: 'number', minimum, maximum },
  expected: `a number from ${minimum} to ${maximum}`,
  accepts: (value) => isNumber(value) && value >= minimum && value <= maximum,
  parse: parseNumber,
});

const FLAG_WORDS = new Map(Object.entries({ true: true, 1: true, false: false, 0: false }));

export const flag: Shape = {
  schema: { type: 'boolean' },
  expected: 'true or false',
  accepts: isBoolean,
  parse: (given) => FLAG_WORDS.get(given.trim().toLowerCase()) ?? given,
};

/** In any letter case. */
export const choice = (choices: readonly string[]): Shape => ({
  schema: { type: 'string', enum: [...choices] },
  expected: `one of ${choices.join(', ')}`,
  accepts: (value) => choices.includes(value as string),
  tidy: (value) =>
    choices.find((one) => typeof value === 'string' && one.toLowerCase() === value.trim().toLowerCase()) ?? value,
});

/** In a query string, its items are separated by commas. */
export const listOf = (item: Shape, minItems: number, maxItems: number): Shape => ({
  schema: { type: 'array', items: item.schema, minItems, maxItems },
  expected: `a list of ${minItems} to ${maxItems} items, each ${item.expected}`,
  accepts: (value) =>
    Array.isArray(value) && value.length >= minItems && value.length <= maxItems && value.every((v) => item.accepts(v)),
  tidy: (value) => (Array.isArray(value) ? value.map((one: unknown) => item.tidy?.(one) ?? one) : value),
  parse: (given) =>
    given
      .split(',')
      .map((part) => part.trim())
      .filter(Boolean)
      .map((part) => item.parse?.(part) ?? part),
});

export const objectOf = (member?: Shape): Shape => ({
  schema: { type: 'object', additionalProperties: member?.schema ?? true },
  expected: member ? `an object whose values are each ${member.expected}` : 'an object',
  accepts: (value) => isObject(value) && Object.values(value).every((one) => member?.accepts(one) ?? true),
});

function field(
  shape: Shape,
  notes: Notes & { required: boolean },
  read = (value: unknown) => value,
): PropertyDecorator {
  const tidy = (value: unknown) => shape.tidy?.(value) ?? value;
  return applyDecorators(
    ApiProperty({ ...shape.schema, ...notes }),
    Transform(({ value }) => (value === null || value === undefined ? undefined : tidy(read(value)))),
    ValidateBy({
      name: 'shape',
      validator: {
        validate: (value) => shape.accepts(value),
        defaultMessage: () => `$property must be ${shape.expected}`,
      },
    }),
    ...(notes.required ? [] : [IsOptional()]),
  );
}

export const Required = (shape: Shape, notes: Notes = {}): PropertyDecorator =>
  field(shape, { ...notes, required: true });

/** A null leaves the property there, undefined, which is how a PATCH clears it. */
export const Optional = (shape: Shape, notes: Notes = {}): PropertyDecorator =>
  field(shape, { ...notes, required: false });

/** An optional parameter, given as text in a query string or as its JSON value in a filter. */
export const Parameter = (shape: Shape, notes: Notes = {}): PropertyDecorator =>
  field(shape, { ...notes, required: false }, (value) => {
    const parse = (one: unknown) => (typeof one === 'string' ? (shape.parse?.(one) ?? one) : one);
    return Array.isArray(value) ? value.flatMap(parse) : parse(value);
  });

/** An optional object with fields of its own. */
export const Nested = (type: Class, notes: Notes = {}): PropertyDecorator =>
  applyDecorators(
    Optional({ ...objectOf(), schema: { type } }, notes),
    Type(() => type),
    ValidateNested(),
  );
