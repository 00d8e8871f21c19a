import { destination, pino, stdTimeFunctions } from 'pino';

/**
 * Database errors carry their query's parameters, and HTTP errors their request, so an error is logged by its
 * name, code, message and stack alone. Pass it as `err`.
 */
const describeError = (error: unknown) =>
  error instanceof Error
    ? { type: error.name, code: (error as NodeJS.ErrnoException).code, message: error.message, stack: error.stack }
    : { message: String(error) };

export const logger = pino(
  {
    base: undefined,
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: describeError },
  },
  destination({ dest: 1, sync: true }),
);
