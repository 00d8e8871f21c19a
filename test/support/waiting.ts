import type { Merchant } from './api.js';
import { eventually } from './index.js';
import type { Received } from './receiver.js';

export const eventIdOf = (request: Received) => request.headers['webhook-id'];

export const dataOf = (request: Received) => JSON.parse(request.text).data;

/** Publishes `count` events as batches, with `{ n }` as their data, and gives their ids in order. */
export async function publishMany(merchant: Merchant, count: number, fieldsOf = (_n: number) => ({})) {
  const events = Array.from({ length: count }, (_, n) => ({ type: 'order.paid', data: { n }, ...fieldsOf(n) }));
  const ids: string[] = [];
  while (events.length > 0) {
    const answer = await merchant.post('/v1/webhooks/events/batch', { events: events.splice(0, 1000) });
    if (answer.status !== 202) throw new Error(answer.text);
    ids.push(...answer.json.data.map(({ id }) => id));
  }
  return ids;
}

/** Waits for the event to have a dispatch like `expected`, and gives it with its history. */
export function dispatchLike(merchant: Merchant, eventId: string, expected: object) {
  return eventually(async () => {
    const { dispatches } = (await merchant.get(`/v1/webhooks/events/${eventId}`)).json;
    expect(dispatches).toContainEqual(expect.objectContaining(expected));
    const found = dispatches.find((dispatch) => expect.objectContaining(expected).asymmetricMatch(dispatch));
    return (await merchant.get(`/v1/webhooks/dispatches/${found.id}`)).json;
  });
}

export const endpointLike = (merchant: Merchant, id: string, expected: object) =>
  eventually(async () => expect((await merchant.get(`/v1/webhooks/endpoints/${id}`)).json).toMatchObject(expected));

/** Waits until exactly `total` dispatches match the query. */
export const dispatchCount = (merchant: Merchant, query: string, total: number) =>
  eventually(async () => expect((await merchant.get(`/v1/webhooks/dispatches?${query}`)).json.total).toBe(total), {
    intervalMs: 200,
  });
