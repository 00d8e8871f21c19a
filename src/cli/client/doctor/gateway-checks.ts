import { ApiError } from '#client/errors.js';
import { Malote } from '#client/malote.js';
import { systemCodeOf } from '#client/retry.js';
import type { ErrorBody } from '#client/types.js';
import { connectionOf, type ConnectionFlags } from '../connection.js';
import { causeOf, type Finding } from './finding.js';

const TIMEOUT_MS = 5000;
/** Receivers refuse a signature that is five minutes off; this warns long before. */
const CLOCK_TOLERANCE_SECONDS = 5;

const KEY_FIX =
  'Give a valid key with --key or MALOTE_API_KEY. `malote keys create --admin --account bus_…` makes one.';

function checkClock(date: string | null): Finding[] {
  if (!date) return [];
  const seconds = Math.round((Date.now() - Date.parse(date)) / 1000);
  if (Math.abs(seconds) <= CLOCK_TOLERANCE_SECONDS) return [{ check: 'clock', detail: "agrees with the gateway's" }];
  const detail = `${Math.abs(seconds)} s ${seconds > 0 ? 'ahead of' : 'behind'} the gateway's`;
  return [{ check: 'clock', detail, fix: 'Turn on NTP on both machines: signatures and retries go by the time.' }];
}

async function checkKey({ url, key, account }: ReturnType<typeof connectionOf>, isAdmin?: boolean): Promise<Finding> {
  if (!key) return { check: 'key', detail: 'none is given', fix: KEY_FIX };
  try {
    const malote = new Malote({ url, key, account, timeoutMs: TIMEOUT_MS, maxRetries: 0 });
    if (isAdmin && !account)
      return await malote.merchants.list({ limit: 1 }).then(() => ({ check: 'key', detail: 'accepted' }));
    const { merchant, scopes, expiresAt } = await malote.me();
    const until = expiresAt ? `, until ${expiresAt}` : '';
    return { check: 'key', detail: `${merchant.name} (${merchant.merchantId}) may ${scopes.join(', ')}${until}` };
  } catch (error) {
    const isUnavailable = error instanceof ApiError && error.statusCode >= 500;
    return { check: 'key', detail: causeOf(error), fix: isUnavailable ? 'Put the gateway right first.' : KEY_FIX };
  }
}

/** Is the gateway there and ready, does it take the key, and do the clocks agree? */
export async function checkGateway(flags: ConnectionFlags): Promise<Finding[]> {
  const connection = connectionOf(flags);
  const { url } = connection;
  const fix = 'Start it with `malote dev` or `malote serve`, or say where it is with --url or MALOTE_URL.';
  let response: Response;
  try {
    response = await fetch(`${url}/readyz`, { signal: AbortSignal.timeout(TIMEOUT_MS), redirect: 'manual' });
  } catch (error) {
    return [{ check: 'gateway', detail: `cannot reach ${url} (${systemCodeOf(error) ?? causeOf(error)})`, fix }];
  }

  const answer = (await response.json().catch(() => null)) as { status?: string; error?: ErrorBody } | null;
  const problem = answer?.error?.code === 'unavailable' ? answer.error.message : undefined;
  if (answer?.status !== 'ready' && !problem) {
    return [{ check: 'gateway', detail: `${url} answered ${response.status}, but not as Malote does`, fix }];
  }
  const gateway = problem
    ? {
        check: 'gateway',
        detail: problem,
        fix: 'Bring back what it names; Malote then recovers by itself. Its log says more.',
      }
    : { check: 'gateway', detail: `${url} is ready` };
  const clock = checkClock(response.headers.get('date'));
  return [gateway, await checkKey(connection, flags.admin), ...clock];
}
