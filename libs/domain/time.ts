export const DAY_MS = 86_400_000;

const seconds = new Map<number, string>();

/** `Date.toISOString` costs more than the rest of a fact, and most calls fall within a few seconds of each other. */
export function isoTime(ms: number): string {
  const second = Math.floor(ms / 1000);
  let prefix = seconds.get(second);
  if (prefix === undefined) {
    if (seconds.size >= 64) seconds.clear();
    seconds.set(second, (prefix = new Date(second * 1000).toISOString().slice(0, -4)));
  }
  return `${prefix}${String(Math.floor(ms) - second * 1000).padStart(3, '0')}Z`;
}
