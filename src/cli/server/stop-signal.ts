/**
 * Resolves at the first request to stop. Repeats are ignored: npm passes on a Ctrl-C that the terminal has already
 * delivered, and that must not cut the draining short.
 */
export const stopRequested = (): Promise<void> =>
  new Promise((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => resolve());
  });
