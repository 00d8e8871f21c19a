import { Anchor, Badge, Button, Group, Loader, Stack } from '@mantine/core';
import { Send, Unplug } from 'lucide-react';
import { useState } from 'react';
import { useParams } from 'react-router';
import type { Dispatch, Event } from '#client/index.js';
import { DispatchTimeline } from '../dispatches/dispatch-timeline.js';
import { latestDispatches } from '../dispatches/summary.js';
import { Link } from '../session/link.js';
import { ScopedButton } from '../session/scoped-button.js';
import { useCan, useChange } from '../session/workspace.js';
import { Id } from '../ui/copy.js';
import { Facts } from '../ui/facts.js';
import { Hint, Page, Panel } from '../ui/page.js';
import { announce, announceFailure, Empty, Loaded } from '../ui/states.js';
import { Status } from '../ui/status.js';
import { Time } from '../ui/time.js';
import { useLiveEvent } from './live-event.js';
import { Payload } from './payload.js';

const Search = ({ by, value }: { by: string; value: string }) => (
  <Anchor component={Link} to={`/events?${new URLSearchParams({ [by]: value })}`} inherit>
    {value}
  </Anchor>
);

const Details = ({ event }: { event: Event }) => (
  <Panel title="Details">
    <Facts
      of={{
        'Accepted (UTC)': <Time at={event.createdAt} />,
        'Occurred (UTC)': event.occurredAt && <Time at={event.occurredAt} />,
        Resource: event.resource && <Search by="resource" value={event.resource} />,
        'Resource id': event.resourceId && <Search by="resourceid" value={event.resourceId} />,
        Tags: event.tags.length > 0 && (
          <Group gap="0 1em">
            {event.tags.map((tag, index) => (
              <Search key={index} by="tag" value={tag} />
            ))}
          </Group>
        ),
        'Schema version': event.schemaVersion,
        'Idempotency key': <span className="mono">{event.idempotencyKey}</span>,
        'Payload hash': <span className="mono">{event.payloadHash}</span>,
      }}
    />
  </Panel>
);

export function EventPage() {
  const { id = '' } = useParams();
  const [awaitedCount, setAwaitedCount] = useState(0);
  const query = useLiveEvent(id, awaitedCount);
  const event = query.data;
  const canResend = useCan('resend') && !event?.erased;

  const resend = useChange(
    async (client, endpointId: string | undefined) => {
      const countBefore = Math.max(event!.dispatches.length, awaitedCount);
      const { sended } = await client.events.resend(id, { endpointId });
      if (!sended) throw new Error('No endpoint that could take this event is subscribed now, so nothing was sent.');
      setAwaitedCount(countBefore + 1);
    },
    { onSuccess: () => announce('The resend was accepted.'), onError: announceFailure },
  );

  const latest = event ? latestDispatches(event) : [];
  const resendToOne = (dispatch: Dispatch) =>
    canResend &&
    latest.length > 1 &&
    latest.includes(dispatch) && (
      <Button
        size="compact-xs"
        variant="subtle"
        ml="auto"
        disabled={resend.isPending}
        onClick={() => resend.mutate(dispatch.endpointId)}
      >
        Resend only here
      </Button>
    );

  return (
    <Page
      title={event?.type ?? 'Event'}
      badge={event && <Status of={event.status} size="lg" />}
      about={<Id id={id} />}
      parent={{ to: '/events', label: 'Events' }}
      actions={
        event &&
        !event.erased && (
          <ScopedButton scope="resend" icon={Send} loading={resend.isPending} onClick={() => resend.mutate(undefined)}>
            Resend
          </ScopedButton>
        )
      }
    >
      <Loaded query={query}>
        {(event) => (
          <div className="with-aside">
            <Panel
              title="Timeline"
              aside={
                event.dispatches.length < awaitedCount ? (
                  <Badge role="status" leftSection={<Loader size={10} />}>
                    Waiting for the new dispatch
                  </Badge>
                ) : (
                  <Hint>Newest first, in UTC</Hint>
                )
              }
            >
              {event.dispatches.length > 0 ? (
                <DispatchTimeline dispatches={event.dispatches} actionFor={resendToOne} />
              ) : (
                <Empty icon={Unplug} title={event.status === 'pending' ? 'Being routed' : 'No endpoint was subscribed'}>
                  {event.status !== 'pending' &&
                    'None listened for this type, or its filter left the event out. A resend goes to those that are subscribed now.'}
                </Empty>
              )}
            </Panel>
            <Stack>
              <Payload json={event.dataJson} isErased={event.erased} />
              <Details event={event} />
            </Stack>
          </div>
        )}
      </Loaded>
    </Page>
  );
}
