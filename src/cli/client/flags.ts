import { readFileSync } from 'node:fs';
import { InvalidArgumentError } from 'commander';
import { textOf } from './utf8.js';

export const whole =
  (min: number, max = Number.MAX_SAFE_INTEGER) =>
  (text: string): number => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= min && Number(text) <= max) return Number(text);
    const range = max === Number.MAX_SAFE_INTEGER ? `${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`It must be a whole number, ${range}.`);
  };

/** For a flag that may be given several times. */
export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export function decimal(text: string): number {
  if (/^\d*\.?\d+$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('It must be a number, such as 5 or 0.5.');
}

/** For a list given with commas, by repeating the flag, or both. */
export const commaList = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(',').flatMap((item) => item.trim() || []),
];

/** The text itself, or that of the file named after an `@`. */
export function textOrFile(given: string): string {
  if (!given.startsWith('@')) return given;
  try {
    return textOf(readFileSync(given.slice(1)), 'The file');
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

export function jsonObject(given: string): Record<string, unknown> {
  const text = textOrFile(given);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new InvalidArgumentError(`It is not valid JSON: ${(error as Error).message}`);
  }
  if (typeof value === 'object' && value && !Array.isArray(value)) return value as Record<string, unknown>;
  throw new InvalidArgumentError('It must be a JSON object.');
}

const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };

function secondsIn(text: string): number | undefined {
  const [, count, unit] = /^(\d{1,7}) ?([smhd])$/i.exec(text.trim()) ?? [];
  return unit ? Number(count) * UNIT_SECONDS[unit.toLowerCase()]! : undefined;
}

export function duration(text: string): number {
  const seconds = secondsIn(/^\d+$/.test(text) ? `${text}s` : text);
  if (seconds === undefined) throw new InvalidArgumentError('It must be a length of time, such as 90s, 15m, 2h or 7d.');
  return seconds;
}

/** `2h` is two hours ago. Anything else is for the gateway to read. */
export function moment(text: string): string {
  const seconds = secondsIn(text);
  return seconds === undefined ? text : new Date(Date.now() - seconds * 1000).toISOString();
}
