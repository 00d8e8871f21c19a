import { ApiError, ConnectionError, MaloteError } from '#client/errors.js';
import { note, plain } from './terminal.js';

export const EXIT = { refused: 1, usage: 2, unreachable: 3, key: 4, notFound: 5, undelivered: 6 } as const;

/** Ends a command with a message and no stack. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly exitCode: number = EXIT.usage,
    readonly advice?: string,
  ) {
    super(message);
  }
}

const EXIT_BY_STATUS: Record<number, number> = {
  401: EXIT.key,
  403: EXIT.key,
  404: EXIT.notFound,
  429: EXIT.unreachable,
  503: EXIT.unreachable,
};

function failureOfAnswer({ message, fields, statusCode, code, requestId }: ApiError): Failure {
  const problems = [message, ...Object.values(fields).filter((problem) => !message.includes(problem))];
  const advice = code === 'serverError' ? `The request id is ${requestId}.` : undefined;
  return new Failure(problems.join('; '), EXIT_BY_STATUS[statusCode] ?? EXIT.refused, advice);
}

/** What to tell the user. A fault of this program's own is thrown on, to keep its stack. */
export function failureOf(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof ApiError) return failureOfAnswer(error);
  if (error instanceof ConnectionError) {
    return new Failure(
      error.message,
      EXIT.unreachable,
      'Is Malote running there? `malote doctor` looks for the cause.',
    );
  }
  const isAboutAFile = error instanceof Error && 'syscall' in error;
  if (error instanceof MaloteError || isAboutAFile) return new Failure(error.message);
  throw error;
}

export function report(error: unknown): void {
  const { message, advice, exitCode } = failureOf(error);
  note(`error: ${plain(message)}${advice ? `\n${plain(advice)}` : ''}`);
  process.exitCode = exitCode;
}
