import { Anchor, Button, Group, Stack, Text, Timeline } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Dispatch } from '#client/index.js';
import { EndpointName } from '../endpoints/all-endpoints.js';
import { Link } from '../session/link.js';
import { countOf } from '../ui/format.js';
import { Status, STATUS_LOOKS } from '../ui/status.js';
import { Time } from '../ui/time.js';
import { Attempts } from './attempts.js';
import { HOLDS, REASONS } from './explain.js';
import { summaryOf } from './summary.js';

/** Each open dispatch costs a request, and an event may have a thousand. */
const OPEN_AT_FIRST = 6;
const SHOWN_AT_A_TIME = 25;

const TRIGGERS = { publish: 'Published', resend: 'Resent', replay: 'Replayed', test: 'Tested' };

function Standing({ dispatch: { status, reason, detail, waitingOn, nextAttemptAt, consent } }: { dispatch: Dispatch }) {
  if (status === 'delivered') return null;
  const purposes =
    reason === 'consent_missing' ? consent.required : reason === 'consent_revoked' ? consent.revoked : [];
  return (
    <Text size="sm">
      {reason ? REASONS[reason] : waitingOn ? HOLDS[waitingOn] : status === 'pending' && 'On its way.'}{' '}
      {nextAttemptAt && !waitingOn && (
        <>
          The next attempt is due <Time at={nextAttemptAt} />.
        </>
      )}
      <span className="mono">{detail ?? purposes.join(', ')}</span>
    </Text>
  );
}

function Journey({ dispatch, startsOpen, action }: { dispatch: Dispatch; startsOpen: boolean; action: ReactNode }) {
  const [isOpen, setOpen] = useState(startsOpen);
  const { id, endpointId, endpoint, status, trigger, createdAt, attempts } = dispatch;
  return (
    <Stack component="article" gap="xs">
      <div>
        <Group gap="xs">
          <Anchor component={Link} to={`/endpoints/${endpointId}`} title={endpoint} c="inherit" fw={600} size="sm">
            <EndpointName id={endpointId} url={endpoint} />
          </Anchor>
          <Status of={status} />
          {action}
        </Group>
        <Text size="xs" c="dimmed" mt={2}>
          {TRIGGERS[trigger]} <Time at={createdAt} /> · {id}
        </Text>
      </div>
      <Standing dispatch={dispatch} />
      {attempts > 0 && isOpen && <Attempts dispatch={dispatch} />}
      {attempts > 0 && !isOpen && (
        <Button size="compact-xs" variant="default" mr="auto" onClick={() => setOpen(true)}>
          Show {countOf(attempts, 'attempt')}: {summaryOf(dispatch)}
        </Button>
      )}
    </Stack>
  );
}

interface Props {
  /** Oldest first, as the API gives them. */
  dispatches: Dispatch[];
  actionFor?: (dispatch: Dispatch) => ReactNode;
}

/** The newest come first and, among those made together, the ones that did not arrive. */
export function DispatchTimeline({ dispatches, actionFor }: Props) {
  const [shown, setShown] = useState(SHOWN_AT_A_TIME);
  const rank = ({ status }: Dispatch) =>
    ['dead_letter', 'retry_wait', 'pending', 'suppressed', 'delivered'].indexOf(status);
  const sorted = dispatches.toSorted((a, b) => b.createdAt.localeCompare(a.createdAt) || rank(a) - rank(b));
  return (
    <>
      <Timeline bulletSize={22} lineWidth={2} active={shown} className="timeline">
        {sorted.slice(0, shown).map((dispatch, index) => {
          const { color, Icon } = STATUS_LOOKS[dispatch.status];
          return (
            <Timeline.Item key={dispatch.id} color={color} bullet={<Icon size={12} strokeWidth={3} />}>
              <Journey dispatch={dispatch} startsOpen={index < OPEN_AT_FIRST} action={actionFor?.(dispatch)} />
            </Timeline.Item>
          );
        })}
      </Timeline>
      {sorted.length > shown && (
        <Button variant="default" mt="lg" onClick={() => setShown(shown + SHOWN_AT_A_TIME)}>
          Show more of the {countOf(sorted.length, 'dispatch', 'dispatches')}
        </Button>
      )}
    </>
  );
}
