import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';

export function presentedKey({ selectkey, authorization }: IncomingHttpHeaders): string | undefined {
  return typeof selectkey === 'string' ? selectkey : /^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1];
}

export const isSameKey = (presented: string | undefined, expected: string): boolean =>
  presented !== undefined && timingSafeEqual(hash('sha256', presented, 'buffer'), hash('sha256', expected, 'buffer'));
