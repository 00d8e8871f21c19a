import { Group, SegmentedControl } from '@mantine/core';
import { useMemo, useState } from 'react';
import { Copy } from '../ui/copy.js';
import { Hint, Panel } from '../ui/page.js';
import { PlainText } from '../ui/plain-text.js';
import { indentJson } from './indent-json.js';

/** Laying out more than this takes a browser most of a second. */
const MAX_INDENTED_LENGTH = 100_000;

export function Payload({ json, isErased }: { json?: string; isErased: boolean }) {
  const [view, setView] = useState(json && json.length > MAX_INDENTED_LENGTH ? 'As published' : 'Indented');
  const text = useMemo(() => json && (view === 'Indented' ? indentJson(json) : json), [json, view]);
  if (!json || !text) {
    return (
      <Panel title="Payload">
        <Hint>{isErased ? 'Erased with the rest of its subject’s data.' : 'Payloads need the payloads scope.'}</Hint>
      </Panel>
    );
  }
  return (
    <Panel
      title="Payload"
      aside={
        <Group gap="xs">
          <SegmentedControl
            size="xs"
            aria-label="Layout"
            data={['Indented', 'As published']}
            value={view}
            onChange={setView}
          />
          <Copy text={json} what="the payload" />
        </Group>
      }
    >
      <PlainText label="Payload text" text={text} />
    </Panel>
  );
}
