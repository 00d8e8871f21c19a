import { Accordion, Button, Card, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { type SubmitEvent, useEffect, useRef, useState } from 'react';
import type { Endpoint } from '#client/index.js';
import { isRefusal } from '../../session/client.js';
import { Link } from '../../session/link.js';
import { Hint } from '../../ui/page.js';
import { Failure } from '../../ui/states.js';
import { kindOf, KINDS } from '../kinds.js';
import { draftOf, fieldsOf, readDraft } from './draft.js';
import { FieldInputs } from './field-inputs.js';
import { EVENTS, type Field, NAME, OWN_SECRET, SECTIONS } from './fields.js';

interface Props {
  /** Absent for a new one. */
  endpoint?: Endpoint;
  save: (settings: Record<string, unknown>) => Promise<unknown>;
}

/** A refusal may name a part of a field, such as `events[2]` or `headers.Host`, or a whole group, such as `tls`. */
function errorsByField(error: unknown, fields: Field[]): Record<string, string> {
  const named = Object.entries(isRefusal(error, 'invalidParameters') ? error.fields : {});
  const isWithin = (inner: string, outer: string) =>
    inner === outer || inner.startsWith(`${outer}.`) || inner.startsWith(`${outer}[`);
  return Object.fromEntries(
    named.flatMap(([name, message]) => {
      const field = fields.find(({ path }) => isWithin(name, path) || isWithin(path, name));
      return field ? [[field.path, message]] : [];
    }),
  );
}

export function EndpointForm({ endpoint, save }: Props) {
  const [kind, setKind] = useState<string>(endpoint?.kind ?? 'webhook');
  const [draft, setDraft] = useState(() => (endpoint ? draftOf(endpoint, fieldsOf(kind)) : { events: '*' }));
  const [{ errors, failure, isSaving }, setOutcome] = useState<{
    errors: Record<string, string>;
    failure?: Error;
    isSaving?: boolean;
  }>({ errors: {} });
  const [opened, setOpened] = useState<string[]>([]);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus(), [errors]);

  const secret = !endpoint && kindOf(kind).isSigned ? [OWN_SECRET] : [];
  const fields = [...fieldsOf(kind), ...secret];
  const editing = { draft, errors, onChange: (path: string, text: string) => setDraft({ ...draft, [path]: text }) };

  function refuse(errors: Record<string, string>, failure?: Error) {
    setOutcome({ errors, failure: Object.keys(errors).length > 0 ? undefined : failure });
    setOpened([
      ...opened,
      ...SECTIONS.filter(({ fields }) => fields.some(({ path }) => errors[path])).map(({ title }) => title),
    ]);
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const { settings, errors } = readDraft(draft, fields);
    if (Object.keys(errors).length > 0) return refuse(errors);
    setOutcome({ errors, isSaving: true });
    save({ kind, ...settings }).catch((error: Error) => refuse(errorsByField(error, fields), error));
  }

  function changeKind(next: string) {
    setKind(next);
    setDraft(Object.fromEntries(Object.entries(draft).filter(([path]) => !path.startsWith('config.'))));
  }

  return (
    <form ref={form} onSubmit={submit}>
      <Stack maw={760}>
        <Card>
          <Stack>
            <NativeSelect
              label="Kind"
              description={kindOf(kind).about}
              data={Object.entries(KINDS).map(([value, { label }]) => ({ value, label }))}
              value={kind}
              onChange={({ target }) => changeKind(target.value)}
            />
            <FieldInputs fields={[NAME, ...kindOf(kind).fields, EVENTS, ...secret]} {...editing} />
          </Stack>
        </Card>
        <Card padding={0}>
          <Accordion multiple value={opened} onChange={setOpened} transitionDuration={0} mb={-1}>
            {SECTIONS.map(({ title, about, fields }) => (
              <Accordion.Item key={title} value={title}>
                <Accordion.Control px="lg">
                  <Text span size="sm" fw={600} mr="xs">
                    {title}
                  </Text>{' '}
                  <Text span size="sm" c="dimmed">
                    {about}
                  </Text>
                </Accordion.Control>
                <Accordion.Panel px={4}>
                  <FieldInputs fields={fields} {...editing} />
                </Accordion.Panel>
              </Accordion.Item>
            ))}
          </Accordion>
        </Card>
        {endpoint && <Hint>A credential shown as *** is kept. Give it again if you move the URL to another host.</Hint>}
        {failure && <Failure error={failure} />}
        <Group gap="xs">
          <Button type="submit" loading={isSaving}>
            {endpoint ? 'Save' : 'Create'}
          </Button>
          <Button component={Link} to={endpoint ? `/endpoints/${endpoint.id}` : '/endpoints'} variant="default">
            Cancel
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
