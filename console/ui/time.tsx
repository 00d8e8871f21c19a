import { formatTime, NOTHING } from './format.js';

export function Time({ at }: { at?: string | null }) {
  if (!at) return NOTHING;
  return (
    <time dateTime={at} title={`${at}\n${new Date(at).toLocaleString()} where you are`}>
      {formatTime(at)}
    </time>
  );
}
