import type { ArgumentMetadata, PipeTransform, Type } from '@nestjs/common';
import { plainToInstance } from 'class-transformer';
import { getMetadataStorage, isObject, validateSync, type ValidationError } from 'class-validator';
import { type FieldProblem, invalid, Refusal } from '#domain/refusal.js';
import { fieldPath } from './json-body.js';

const MAX_PROBLEMS = 20;

export function refusalFor(problems: FieldProblem[]): Refusal {
  const params = problems.slice(0, MAX_PROBLEMS);
  return new Refusal('invalidParameters', params.flatMap((problem) => Object.values(problem)).join('; '), { params });
}

function problemsOf(errors: ValidationError[], parent: string): FieldProblem[] {
  return errors.flatMap(({ property, value, constraints, children = [] }) => {
    const field = fieldPath(parent, property);
    if (!constraints) return problemsOf(children, field);
    if (constraints.whitelistValidation) return { [field]: `${field} is not a known field` };
    if (value === undefined || value === null) return { [field]: `${field} is required` };
    return { [field]: Object.values(constraints)[0]!.replace(new RegExp(`\\b${property}\\b`), field) };
  });
}

/** Makes an instance of a class with class-validator's decorators, or throws a refusal that names the fields. */
export function validated<T extends object>(type: Type<T>, plain: unknown, path = ''): T {
  if (!isObject(plain)) throw invalid(path || 'body', 'must be a JSON object');
  const instance = plainToInstance(type, plain);
  const errors = validateSync(instance, { whitelist: true, forbidNonWhitelisted: true, forbidUnknownValues: false });
  if (errors.length > 0) throw refusalFor(problemsOf(errors, path));
  return instance;
}

const spellings = new WeakMap<Type, Map<string, string>>();

function spellingsOf(type: Type): Map<string, string> {
  if (!spellings.has(type)) {
    const rules = getMetadataStorage().getTargetValidationMetadatas(type, '', true, false);
    spellings.set(type, new Map(rules.map(({ propertyName }) => [propertyName.toLowerCase(), propertyName])));
  }
  return spellings.get(type)!;
}

/** Like `validated`, for parameters: their names ignore letter case, and one given twice becomes a list. */
export function validatedParameters<T extends object>(type: Type<T>, parameters: unknown, path = ''): T {
  if (!isObject(parameters)) throw invalid(path, 'must be a JSON object');
  const known = spellingsOf(type);
  const respelled: Record<string, unknown> = {};
  for (const [given, value] of Object.entries(parameters)) {
    const name = known.get(given.toLowerCase());
    if (!name) throw invalid(fieldPath(path, given), `is not a known parameter; use ${[...known.values()].join(', ')}`);
    respelled[name] = name in respelled ? [respelled[name], value].flat() : value;
  }
  return validated(type, respelled, path);
}

/** Validates each whole `@Body()` and `@Query()` that is typed with a class. */
export class ValidateInput implements PipeTransform {
  transform(value: unknown, { type, metatype, data: member }: ArgumentMetadata): unknown {
    if (member !== undefined || !metatype || metatype === Object) return value;
    if (type === 'query') return validatedParameters(metatype as Type<object>, value);
    return type === 'body' ? validated(metatype as Type<object>, value === undefined ? {} : value) : value;
  }
}
