export interface Finding {
  check: string;
  detail: string;
  /** What to do about it. A finding with a fix is a problem. */
  fix?: string;
}

export const causeOf = (error: unknown): string => {
  const { message, code } = error as NodeJS.ErrnoException;
  return message || String(code);
};
