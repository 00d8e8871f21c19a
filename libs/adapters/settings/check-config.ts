import { Ajv, type DefinedError } from 'ajv';
import { invalid, type Refusal } from '#domain/refusal.js';
import { adapterOf } from '../registry.js';

// Ajv compiles each schema object once. `verbose` gives an error its schema, for the description.
const ajv = new Ajv({ verbose: true });

function refusalOf(kind: string, error: DefinedError): Refusal {
  const field = `config${error.instancePath.replaceAll('/', '.')}`;
  switch (error.keyword) {
    case 'required':
      return invalid(`${field}.${error.params.missingProperty}`, 'is required');
    case 'additionalProperties':
      return invalid(`${field}.${error.params.additionalProperty}`, `is not a setting of the kind ${kind}`);
    case 'enum':
      return invalid(field, `must be one of ${error.params.allowedValues.join(', ')}`);
    case 'pattern':
      return invalid(field, `must be ${error.parentSchema?.description}`);
    default:
      return invalid(field, error.message ?? 'is not valid');
  }
}

export function checkConfig(kind: string, config: unknown): void {
  const validate = ajv.compile(adapterOf(kind).configSchema);
  if (!validate(config)) throw refusalOf(kind, validate.errors![0] as DefinedError);
}
