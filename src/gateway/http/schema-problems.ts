import type { ErrorObject } from 'ajv';
import { invalid, type Refusal } from '#domain/refusal.js';
import { fieldPath } from './json-body.js';

function pathOf(root: string, pointer: string): string {
  const steps = pointer.split('/').slice(1);
  return steps.reduce(
    (path, step) =>
      fieldPath(path, /^\d+$/.test(step) ? Number(step) : step.replaceAll('~1', '/').replaceAll('~0', '~')),
    root,
  );
}

/** Words one of ajv's errors, about the value at `root`, as every other refusal is worded. */
export function refusalOfSchema(error: ErrorObject, root: string, expected?: string): Refusal {
  const path = pathOf(root, error.instancePath);
  const { missingProperty, additionalProperty, allowedValues } = error.params as Record<string, string | undefined>;
  if (missingProperty) return invalid(fieldPath(path, missingProperty), 'is required');
  if (additionalProperty !== undefined) return invalid(fieldPath(path, additionalProperty), 'is not a known field');
  const field = error.propertyName === undefined ? path : fieldPath(path, error.propertyName);
  if (expected) return invalid(field, `must be ${expected}`);
  return invalid(field, allowedValues ? `must be one of ${JSON.stringify(allowedValues)}` : error.message!);
}
