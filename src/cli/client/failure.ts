export const EXIT = { refused: 1, usage: 2, unreachable: 3, key: 4, notFound: 5, undelivered: 6 } as const;

/** Ends a command with a message and no stack. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly exitCode: number = EXIT.usage,
  ) {
    super(message);
  }
}
