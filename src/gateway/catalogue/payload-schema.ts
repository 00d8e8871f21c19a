import { createContext, Script } from 'node:vm';
import { Ajv, type ErrorObject, type Options, type ValidateFunction } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { invalid } from '#domain/refusal.js';
import { refusalOfSchema } from '../http/schema-problems.js';

/** The schema loops, or ran past its time. */
export class TooCostly extends Error {}

const MAX_SCHEMA_LENGTH = 32 * 1024;
const COMPILE_PATIENCE_MS = 1000;
// Without these keywords a check takes at most one step for each pair of a keyword and a value.
const UNBOUNDED_KEYWORD = /"(?:pattern|patternProperties|format|uniqueItems|\$ref|\$dynamicRef|\$recursiveRef)":/;
const CHEAP_STEPS = 10_000_000;
const OPTIONS: Options = { strict: false, logger: false, inlineRefs: false, ownProperties: true };

const DIALECTS = [
  { mark: '2020-12', Dialect: Ajv2020 },
  { mark: '2019-09', Dialect: Ajv2019 },
  { mark: 'draft-07', Dialect: Ajv },
];

const sandbox = createContext({ work: undefined });
const callWork = new Script('work()');

/** Only V8 itself can stop a regular expression that backtracks, and a script's timeout is the way to ask it to. */
function withDeadline<T>(timeout: number, work: () => T): T {
  sandbox.work = work;
  try {
    return callWork.runInContext(sandbox, { timeout }) as T;
  } catch (error) {
    const { name, code } = error as NodeJS.ErrnoException;
    throw name === 'RangeError' || code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? new TooCostly() : error;
  } finally {
    sandbox.work = undefined;
  }
}

const dialectOf = ({ $schema = '2020-12' }: { $schema?: unknown }) =>
  DIALECTS.find(({ mark }) => typeof $schema === 'string' && $schema.includes(mark))?.Dialect;

// `$async` would make the check a promise, which is always truthy.
const bare = (schema: object) => ({ ...schema, $schema: undefined, $async: undefined });

/** A merchant's JSON Schema. It has an ajv of its own, which loads nothing, so its references cannot leave it. */
export class PayloadSchema {
  private readonly isValid: ValidateFunction;
  private readonly cheapUpToBytes: number;

  constructor(schema: object) {
    const ajv = new (dialectOf(schema)!)({ ...OPTIONS, meta: false, validateSchema: false });
    this.isValid = withDeadline(COMPILE_PATIENCE_MS, () => formats.default(ajv).compile(bare(schema)));
    const text = JSON.stringify(schema);
    this.cheapUpToBytes = UNBOUNDED_KEYWORD.test(text) ? 0 : CHEAP_STEPS / text.length;
  }

  /** Throws `TooCostly` after `patienceMs`. */
  problemIn(data: Buffer, patienceMs: number): ErrorObject | undefined {
    const value: unknown = JSON.parse(data.toString());
    const isValid =
      data.length <= this.cheapUpToBytes ? this.isValid(value) : withDeadline(patienceMs, () => this.isValid(value));
    return isValid ? undefined : this.isValid.errors!.at(-1);
  }
}

const metaCheckers = new Map<unknown, Ajv | Ajv2019 | Ajv2020>();

/** Refuses a schema that could not be enforced. */
export function checkSchema(schema: object, field: string): void {
  if (JSON.stringify(schema).length > MAX_SCHEMA_LENGTH)
    throw invalid(field, `must be at most ${MAX_SCHEMA_LENGTH} characters`);
  const Dialect = dialectOf(schema);
  if (!Dialect)
    throw invalid(`${field}.$schema`, `must be one of the drafts ${DIALECTS.map(({ mark }) => mark).join(', ')}`);
  if (!metaCheckers.has(Dialect)) metaCheckers.set(Dialect, new Dialect(OPTIONS));
  const checker = metaCheckers.get(Dialect)!;
  if (!(checker.validateSchema(bare(schema)) as boolean)) throw refusalOfSchema(checker.errors![0]!, field);

  try {
    const compiled = new PayloadSchema(schema);
    for (const sample of ['{}', '[]', '""', '0', 'null'])
      compiled.problemIn(Buffer.from(sample), COMPILE_PATIENCE_MS / 4);
  } catch (error) {
    if (error instanceof TooCostly) throw invalid(field, 'refers to itself without end, or takes too long to check');
    throw invalid(field, `cannot be used: ${(error as Error).message}. A $ref must point inside the schema.`);
  }
}
