import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Endpoint } from '#client/index.js';
import { HOLDS } from '../dispatches/explain.js';
import { STATUS_LOOKS, type StatusName } from '../ui/status.js';
import { Time } from '../ui/time.js';

export const standingOf = ({ enabled, paused, health }: Endpoint): StatusName =>
  !enabled ? 'disabled' : paused ? 'paused' : health.status;

const DISABLED = {
  gone: 'It answered 410 Gone, so Malote disabled it.',
  failing: 'It failed for days, so Malote disabled it.',
};

function explain({ enabled, paused, disabledReason, waitingOn, health }: Endpoint): ReactNode {
  if (!enabled)
    return `${disabledReason ? DISABLED[disabledReason] : 'It is disabled.'} New dispatches are suppressed, and can be replayed later.`;
  if (paused) return 'It is paused. Dispatches wait, and use no attempts.';
  if (health.throttledUntil)
    return (
      <>
        It asked for a rest until <Time at={health.throttledUntil} /> UTC.
      </>
    );
  const hold = waitingOn && `Its work waits. ${HOLDS[waitingOn]}`;
  if (health.failingSince)
    return (
      <>
        Every attempt has failed since <Time at={health.failingSince} /> UTC. {hold}
      </>
    );
  return hold;
}

export function HealthNotice({ endpoint }: { endpoint: Endpoint }) {
  const standing = standingOf(endpoint);
  const explanation = explain(endpoint);
  const { color, Icon } = STATUS_LOOKS[standing === 'healthy' ? 'pending' : standing];
  return (
    explanation && (
      <Alert role="status" color={color} icon={<Icon size={18} />}>
        {explanation}
      </Alert>
    )
  );
}
