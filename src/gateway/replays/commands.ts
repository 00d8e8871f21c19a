import type { Endpoint } from '#domain/endpoint.js';
import type { SealedEvent } from '#domain/event.js';
import { derivedId, timeOf } from '#domain/ids.js';
import type { ResendRequested } from '#domain/records.js';
import type { Candidate } from '#store/replays/replay-page.js';
import type { ReplayRow } from '#store/replays/replay.entity.js';

export interface Plan {
  commands: Required<ResendRequested>[];
  dispatches: number;
  /** How many of the candidates it covers. */
  events: number;
}

export interface Planning {
  replay: Pick<ReplayRow, 'id' | 'selection'>;
  atMs: number;
  /** It stops at the first event that brings it to this many dispatches. */
  room: number;
  /** Among the endpoints named, or else among all of the event's merchant. */
  subscribersOf: (event: SealedEvent, endpointIds?: string[]) => Endpoint[];
}

/** The same page and time give the same commands, and so the same dispatches. */
export function planPage(candidates: Candidate[], { replay, atMs, room, subscribersOf }: Planning): Plan {
  const plan: Plan = { commands: [], dispatches: 0, events: 0 };
  const cause = { trigger: 'replay', replayId: replay.id } as const;
  const named = replay.selection.endpointIds;
  for (const { id, event, barred, withStatus } of candidates) {
    if (plan.dispatches >= room) break;
    const index = plan.events++;
    if (!event) continue;

    const allowed = withStatus?.filter((endpointId) => named?.includes(endpointId) ?? true) ?? named;
    const endpointIds = subscribersOf(event, allowed)
      .map((endpoint) => endpoint.id)
      // An endpoint gets events older than itself only by being asked for.
      .filter((endpointId) => (allowed || timeOf(endpointId) <= timeOf(id)) && !barred.includes(endpointId));
    if (endpointIds.length === 0) continue;
    plan.commands.push({ id: derivedId('cmd', atMs, index, replay.id + id), cause, endpointIds, event });
    plan.dispatches += endpointIds.length;
  }
  return plan;
}
