import { Webhook } from 'standardwebhooks';
import { useConsole } from '../support/console.js';
import { eventually, startReceiver } from '../support/index.js';

const harness = useConsole();
const { open } = harness;
let merchant, receiver;

beforeEach(async () => {
  [merchant, receiver] = await Promise.all([harness.malote.newMerchant({ name: 'Loja Azul' }), startReceiver()]);
});
afterEach(() => receiver?.close());

const sees = (within, text, options?) => within.getByText(text, options).first().waitFor();
const press = (within, name) => within.getByRole('button', { name, exact: true }).click();
const choose = async (page, name) => {
  await press(page, 'More actions');
  await page.getByRole('menuitem', { name }).click();
};
const rowsOf = (page, name) => page.getByRole('table', { name }).locator('tbody tr');
const hasRows = (page, name, count) => eventually(async () => expect(await rowsOf(page, name).count()).toBe(count));
const listed = (owner, query, total) =>
  eventually(async () => expect((await owner.get(`/v1/webhooks/events?${query}`)).json.total).toBe(total));
const publishMany = (count) =>
  merchant.post('/v1/webhooks/events/batch', { events: Array(count).fill({ type: 'order.paid', data: {} }) });

describe('finding a lost event', () => {
  it('goes from signing in, by its failure and a resend, to its delivery', async () => {
    await merchant.newEndpoint(receiver.url, { name: 'Orders', retrySchedule: [0.01] });
    await merchant.publish({ type: 'order.placed' });
    await listed(merchant, 'status=delivered', 1);
    receiver.answer((_, response) => void response.socket.end('not HTTP\r\n\r\n'), {
      status: 503,
      body: 'the database is full',
    });
    const data = '{"id":9007199254740993, "2":1.50,"1":1e21}';
    const { id } = (await merchant.post('/v1/webhooks/events', `{"type":"order.paid","data":${data}}`)).json;
    await listed(merchant, 'status=failed', 1);

    const page = await open('/');
    await page.getByLabel('API key').fill(` ${merchant.key} `);
    await page.keyboard.press('Enter');
    await page.getByRole('link', { name: 'Events' }).click();
    await hasRows(page, 'Events', 2);
    await page.getByRole('combobox', { name: 'Status' }).click();
    await page.getByRole('option', { name: 'Failed' }).click();
    await page.keyboard.press('Escape');
    await hasRows(page, 'Events', 1);
    await page.getByRole('link', { name: 'order.paid' }).click();

    const dispatches = page.getByRole('article');
    const { history } = (
      await merchant.get(
        `/v1/webhooks/dispatches/${(await merchant.get(`/v1/webhooks/events/${id}`)).json.dispatches[0].id}`,
      )
    ).json;
    for (const text of ['Dead letter', history[0].error, '503 Service Unavailable', 'the database is full']) {
      await sees(dispatches, text);
    }
    expect(await page.getByLabel('Payload text').textContent()).toBe(
      '{\n  "id": 9007199254740993,\n  "2": 1.50,\n  "1": 1e21\n}',
    );
    await page.getByText('As published').click();
    expect(await page.getByLabel('Payload text').textContent()).toBe(data);

    receiver.answer(200);
    await press(page, 'Resend');
    await sees(dispatches.first(), '200 OK');
    expect(await dispatches.allTextContents()).toEqual([
      expect.stringMatching(/Orders.*Delivered.*Resent/),
      expect.stringMatching(/Orders.*Dead letter.*Published/),
    ]);
    expect(receiver.requests.at(-1).headers['webhook-id']).toBe(id);
  });

  it('keeps filters and the page in the address, and finds a pasted id whatever they are', async () => {
    const { id } = await merchant.publish({ type: 'refund.made' });
    await publishMany(25);
    await listed(merchant, 'status=suppressed', 26);

    const page = await open('/events', merchant.key, { permissions: ['clipboard-write'] });
    await page.getByLabel('Type', { exact: true }).fill('order.*');
    await page.keyboard.press('Enter');
    await sees(page, '1–20 of 25');
    await press(page, 'Next');
    await page.reload();
    await sees(page, '21–25 of 25');
    expect(await page.getByLabel('Type', { exact: true }).inputValue()).toBe('order.*');
    await press(page, 'Previous');
    await sees(page, '1–20 of 25');

    await page.evaluate((text) => navigator.clipboard.writeText(text), `webhook-id: "${id.toUpperCase()}"\n`);
    await page.getByLabel('Event id').press('ControlOrMeta+v');
    await sees(rowsOf(page, 'Events'), 'refund.made');
    expect(new URL(page.url()).search).toBe(`?eventid=${id}`);

    await page.goto('/events?tag=none');
    await sees(page, 'No event matches');
    await page.goto('/events?daterangegte=yesterday');
    await sees(page.getByRole('alert'), 'daterangegte');
  });
});

it('counts dead letters before replaying them, and pauses, resumes and cancels a replay', async () => {
  receiver.answer(500);
  const { id } = await merchant.newEndpoint(receiver.url, { retrySchedule: [] });
  await publishMany(3);
  await listed(merchant, 'status=failed', 3);
  const page = await open('/dead-letters', merchant.key);
  await hasRows(page, 'Dead letters', 3);
  await page.getByRole('combobox', { name: 'Endpoint' }).fill('/elsewhere');
  await page.getByRole('option', { name: 'URL contains “/elsewhere”' }).click();
  await sees(page, 'None matches these filters');
  await page.goBack();
  await hasRows(page, 'Dead letters', 3);

  await page.getByRole('button', { name: 'Replay…' }).press('Enter');
  await page.getByRole('dialog').locator(':focus').press('Escape');
  await page.locator('button:focus', { hasText: 'Replay…' }).waitFor();

  receiver.answer(200);
  await press(page, 'Replay…');
  await sees(page, '3 events match');
  expect(receiver.requests).toHaveLength(3);
  await press(page, 'Replay 3 events');
  await sees(page, '3 of 3 events · 3 delivered');
  await sees(page, 'No dead letters');
  await page.getByText('All', { exact: true }).click();
  await hasRows(page, 'Dead letters', 3);

  await merchant.post('/v1/webhooks/replays', { endpointId: id, ratePerSecond: 0.01 });
  await page.getByRole('link', { name: 'Replays' }).click();
  await press(page, 'Pause');
  await press(page, 'Resume');
  await sees(page, 'Running');
  await press(page, 'Cancel');
  await press(page, 'Cancel the replay');
  await sees(page, 'Canceled');

  await page.getByRole('link', { name: 'Overview' }).click();
  await sees(page.getByRole('group', { name: 'Dead letters' }), '3', { exact: true });
  await page.getByRole('region', { name: 'Outcomes' }).locator('.recharts-bar-rectangle path').first().hover();
  await sees(page.locator('.recharts-tooltip-wrapper'), 'Delivered');
});

describe('endpoints', () => {
  const stored = async () => (await merchant.get('/v1/webhooks/endpoints')).json.data[0];

  it('are made, tested, rotated, edited, rolled back, paused and deleted', async () => {
    const page = await open('/endpoints', merchant.key);
    const dialog = page.getByRole('dialog');
    const takeSecret = async () => {
      const secret = await dialog.getByLabel('Secret', { exact: true }).inputValue();
      await press(dialog, 'Done');
      await dialog.waitFor({ state: 'detached' });
      expect(await page.content()).not.toContain(secret);
      return secret;
    };
    const signsWith = async (secret) => {
      await press(page, 'Test');
      await sees(dialog, '200 OK');
      await page.keyboard.press('Escape');
      const { text, headers } = receiver.requests.at(-1);
      expect(new Webhook(secret).verify(text, headers)).toMatchObject({ type: 'webhook.test' });
    };

    await sees(page, 'No endpoints yet');
    await press(page, 'New endpoint');
    await page.locator('[name=endpoint]').fill('not a URL');
    await press(page, 'Create');
    await page.locator('[name=endpoint][aria-invalid=true]:focus').fill(receiver.url);
    await page.getByRole('button', { name: /^Headers/ }).click();
    await page.locator('[name=headers]').fill('X-Token: sesame');
    await press(page, 'Create');
    await signsWith(await takeSecret());

    await press(page, 'Edit');
    await page.getByLabel('Event types').fill('order.*, refund.made');
    await press(page, 'Save');
    await sees(page.getByRole('region', { name: 'Versions' }), 'Event types');
    expect((await stored()).events).toEqual(['order.*', 'refund.made']);

    await choose(page, 'Rotate the secret');
    await press(dialog, 'Rotate');
    await signsWith(await takeSecret());
    expect(receiver.requests.at(-1).headers['x-token']).toBe('sesame');

    await press(page, 'View version 1');
    await press(dialog, 'Roll back');
    await eventually(async () => expect((await stored()).events).toEqual(['*']));

    await press(page, 'Pause');
    await sees(page, 'It is paused');
    await merchant.publish();
    await sees(page.getByRole('region', { name: 'State' }), '1 dispatch');
    await choose(page, 'Delete');
    await press(dialog, 'Delete');
    await sees(page, 'No endpoints yet');
  });

  it('keep a partner’s token through an edit, and retry at once when asked', async () => {
    receiver.answer(500, { body: { events_received: 1 } });
    const page = await open('/endpoints/new', merchant.key);
    await page.getByLabel('Kind').selectOption('meta');
    await page.locator('[name=endpoint]').fill(receiver.url);
    await page.getByLabel('Pixel id').fill('123');
    await page.getByLabel('Access token').fill('sesame');
    await press(page, 'Create');
    await press(page, 'Edit');
    await page.getByLabel('Event names').fill('order.paid: Lead');
    await page.getByRole('button', { name: /^Delivery/ }).click();
    await page.getByLabel('Retry schedule').fill('3600');
    await press(page, 'Save');
    await sees(page, 'The settings were saved');

    await merchant.publish({ consent: { ad_user_data: 'granted' }, data: { user: { email: 'a@example.test' } } });
    await eventually(async () => (await merchant.get('/v1/webhooks/dispatches?status=retry_wait')).json.total === 1);
    await choose(page, 'Retry now');
    const [, retried] = await receiver.received(2);
    expect(JSON.parse(retried.text)).toMatchObject({ access_token: 'sesame', data: [{ event_name: 'Lead' }] });
  });
});

describe('access', () => {
  it('gives a sub-account’s link its own data and no more', async () => {
    const [north, south] = await Promise.all(['North', 'South'].map((name) => merchant.newMerchant({ name })));
    await north.newEndpoint(receiver.url, { name: 'North hooks' });
    await south.newEndpoint(receiver.url, { name: 'South hooks' });
    await north.publish({ type: 'north.sale', data: 'private words' });
    const others = [await south.publish({ type: 'south.sale' }), await merchant.publish({ type: 'platform.fee' })];
    await listed(merchant, 'subaccounts=true&status=delivered,suppressed', 3);

    const platform = await open('/events?subaccounts=true', merchant.key);
    await sees(platform, 'Loja Azul');
    await platform.getByRole('link', { name: 'south.sale' }).click();
    await sees(platform, 'Acting as South');
    await sees(platform.getByRole('article'), 'South hooks');
    await platform.getByRole('link', { name: 'Back to the platform' }).click();
    await press(rowsOf(platform, 'Sub-accounts').filter({ hasText: 'North' }), 'Share a link');
    await press(platform, 'Make the link');
    const link = await platform.getByLabel('Link', { exact: true }).inputValue();

    const page = await open(link);
    await sees(page.getByRole('complementary'), 'North');
    expect(page.url()).toBe(`${harness.malote.url}/`);
    expect(await page.getByRole('link', { name: 'Sub-accounts' }).count()).toBe(0);
    await page.goto('/endpoints');
    await hasRows(page, 'Endpoints', 1);
    await page.goto('/events?subaccounts=true');
    await hasRows(page, 'Events', 1);
    await page.getByRole('link', { name: 'north.sale' }).click();
    await sees(page, 'Payloads need the payloads scope');
    await page.getByRole('button', { name: 'Copy id' }).press('Tab');
    await sees(page.getByRole('tooltip'), 'Needs the resend scope');

    for (const { id } of others) {
      await page.goto(`/events/${id}`);
      await sees(page.getByRole('alert'), 'Not found');
    }
    await page.goto(`/accounts/${south.merchantId}/events`);
    await sees(page, 'not one of your sub-accounts');
  });

  it('refuses a wrong key, keeps a right one to its tab, and says when a link has expired', async () => {
    const page = await open('/events');
    await page.getByLabel('API key').fill('sl_live_wrong');
    await press(page, 'Sign in');
    await sees(page, 'That key is not valid');

    await page.goto(`/events#token=${merchant.key}`);
    await sees(page, 'No events yet');
    expect(JSON.stringify(await page.context().storageState())).not.toContain(merchant.key);
    await press(page, 'Sign out');
    await page.reload();
    await page.getByLabel('API key').waitFor();

    const { url, token } = (await merchant.post('/v1/console-links', { expiresInSeconds: 1 })).json;
    await eventually(async () => (await merchant.withKey(token).get('/v1/me')).status === 401);
    await page.goto(url);
    await sees(page, 'This link has expired');
  });
});

describe('safety', () => {
  it('shows markup as text on every page, which also fit a narrow, dark screen', async () => {
    const markup = `<img id=injected src=${receiver.url}/injected>`;
    const shop = await merchant.newMerchant({ name: markup, externalId: markup });
    receiver.answer({
      status: 500,
      headers: { 'content-type': 'text/html' },
      body: `${markup}<script>throw 1</script>`,
    });
    const endpoint = await shop.newEndpoint(receiver.url, { name: markup, metadata: { markup }, retrySchedule: [] });
    const event = await shop.publish({ resourceId: markup, tags: [markup], data: { markup } });
    await listed(shop, 'status=failed', 1);
    await shop.post('/v1/webhooks/replays', { filter: { tag: markup } });

    const page = await open('/sub-accounts', merchant.key, {
      colorScheme: 'dark',
      viewport: { width: 360, height: 700 },
    });
    const showsAsText = async (within) => {
      await sees(within, markup);
      await eventually(async () => (await page.locator('[aria-busy=true]').count()) === 0);
      expect(await page.locator('#injected').count()).toBe(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    };
    await showsAsText(rowsOf(page, 'Sub-accounts'));
    for (const [path, label] of [
      ['', 'Acting as'],
      ['/events', 'Events'],
      [`/events/${event.id}`, 'Payload text'],
      [`/events/${event.id}`, 'Response to attempt 1'],
      ['/dead-letters?show=all', 'Dead letters'],
      ['/replays', 'Replays'],
      ['/endpoints', 'Endpoints'],
      [`/endpoints/${endpoint.id}`, 'Settings'],
    ]) {
      await page.goto(`/accounts/${shop.merchantId}${path}`);
      await showsAsText(
        path ? page.getByLabel(label, { exact: true }) : page.getByRole('status').filter({ hasText: label }),
      );
    }
    await press(page, 'Menu');
    await press(page.getByRole('dialog'), 'Light theme');
    expect(await page.locator('html').getAttribute('data-mantine-color-scheme')).toBe('light');
    expect(receiver.requests.map(({ path }) => path)).not.toContain('/injected');
  });

  it('runs no inline script or style', async () => {
    const page = await open('/');
    await page.evaluate(() => {
      for (const tag of ['script', 'style']) {
        document.head.append(Object.assign(document.createElement(tag), { textContent: 'window.ran = true' }));
      }
    });
    await eventually(() => harness.faults.length === 2);
    expect(harness.faults.splice(0)).toEqual(['violated script-src-elem', 'violated style-src-elem']);
    expect(await page.evaluate('window.ran')).toBeUndefined();
  });

  it('says when the gateway cannot be reached, and recovers', async () => {
    const page = await open('/', merchant.key);
    await sees(page, 'No dispatches in the last 24 hours');
    await page.context().setOffline(true);
    await page.getByRole('link', { name: 'Events' }).click();
    await sees(page.getByRole('alert'), 'Cannot reach');
    await page.context().setOffline(false);
    await press(page, 'Try again');
    await sees(page, 'No events yet');
  });
});
