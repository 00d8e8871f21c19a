import type { Api } from './api.js';
import { eventually } from '#local/eventually.js';

export const REPLAYS = '/v1/webhooks/replays';

export async function startReplay(merchant: Api, body: object) {
  const answer = await merchant.post(REPLAYS, body);
  if (answer.status !== 202) throw new Error(answer.text);
  return answer.json;
}

/** Waits until the replay is like `expected`, and gives it. */
export const replayLike = (merchant: Api, id: string, expected: object) =>
  eventually(async () => {
    const { json } = await merchant.get(`${REPLAYS}/${id}`);
    expect(json).toMatchObject(expected);
    return json;
  });

export const replayToEnd = async (merchant: Api, body: object) =>
  replayLike(merchant, (await startReplay(merchant, body)).id, { status: 'completed' });
