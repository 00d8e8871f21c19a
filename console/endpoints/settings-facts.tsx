import type { ReactNode } from 'react';
import type { EndpointVersion } from '#client/index.js';
import { Facts } from '../ui/facts.js';
import { formatDuration } from '../ui/format.js';
import { draftOf, fieldsOf } from './form/draft.js';
import { kindOf } from './kinds.js';

type Settings = Omit<EndpointVersion, 'version' | 'createdAt'>;

/** Whatever is set, under the names that the form gives it. */
export function SettingsFacts({ settings }: { settings: Settings }) {
  const fields = fieldsOf(settings.kind).filter(({ path }) => path !== 'name');
  const texts = draftOf(settings, fields);
  texts.retrySchedule =
    settings.retrySchedule.map((seconds) => formatDuration(seconds * 1000)).join(', ') || 'No retries';
  const facts = fields.map(({ path, label, codec, isMultiline }): [string, ReactNode] => {
    const text = texts[path];
    if (!text || !isMultiline) return [label, text];
    return [label, codec ? <span className="mono lines">{text}</span> : 'Set'];
  });
  return <Facts of={{ Kind: kindOf(settings.kind).label, ...Object.fromEntries(facts) }} />;
}
