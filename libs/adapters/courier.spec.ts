import { once } from 'node:events';
import { createServer } from 'node:net';
import { deliveryTo, endpointAt, LOOPBACK } from '../../test/support/deliveries.js';
import { eventually } from '#local/eventually.js';
import { startReceiver } from '../../test/support/receiver.js';
import { Courier } from './courier.js';
import { Connector } from './http/connector.js';
import { destinationOf } from './http/destination.js';
import { HttpClient } from './http/http-client.js';
import { NameResolver } from './http/name-resolver.js';

const opened = [];
const kept = (resource) => (opened.push(resource), resource);
afterEach(() => Promise.all(opened.splice(0).map((resource) => resource.close())));

const never = () => new Promise(() => {});
const newCourier = (lookup = async () => ['127.0.0.1'], allowNetworks = LOOPBACK) =>
  kept(new Courier({ allowNetworks }, new NameResolver(lookup, never)));
const post = (courier, url, settings = {}) => courier.deliver(deliveryTo(endpointAt(url, settings)));

/** Speaks whatever bytes `behave` writes, once for each piece of a request. */
async function rawReceiver(behave) {
  const sockets = new Set();
  const server = createServer((socket) => {
    sockets.add(socket.on('error', () => {}).on('close', () => sockets.delete(socket)));
    socket.on('data', () => behave(socket));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => (sockets.forEach((socket) => socket.destroy()), server.close());
  return kept({ url: `http://127.0.0.1:${server.address().port}`, sockets, close });
}
const drip = (head, piece) => (socket) => {
  const timer = setInterval(() => socket.write(piece), 10);
  socket.on('close', () => clearInterval(timer)).write(head);
};
const OK = 'HTTP/1.1 200 OK\r\ncontent-length: 0\r\n\r\n';

describe('a receiver that misbehaves', () => {
  it.each([
    ['says nothing', () => {}, 'while waiting for the response'],
    ['drips headers', drip('HTTP/1.1 200 OK\r\nx: ', 'x'), 'while waiting for the response'],
    ['drips hints', drip('', 'HTTP/1.1 103 Early Hints\r\n\r\n'), 'while waiting for the response'],
    ['drips a body', drip('HTTP/1.1 200 OK\r\n\r\n', 'x'), 'while reading the response body'],
    ['stalls the handshake', () => {}, 'during the TLS handshake'],
  ])('is cut off at the deadline when it %s', async (_, behave, stage) => {
    const { url, sockets } = await rawReceiver(behave);
    const to = stage.includes('TLS') ? url.replace('http', 'https') : url;
    const { verdict, attempt } = await post(newCourier(), to, { timeoutSeconds: 0.4 });
    expect([verdict.kind, attempt.error]).toEqual(['retry', `timeout ${stage}`]);
    await eventually(() => sockets.size === 0);
  });

  it.each([
    ['hangs up', (socket) => socket.end(), /^connection closed by the receiver while waiting/],
    ['resets', (socket) => socket.resetAndDestroy(), /^connection reset/],
    ['is not HTTP', (socket) => socket.write('SSH-2.0-OpenSSH\r\n'), /not valid HTTP/],
    [
      'stops mid-body',
      (socket) => socket.end('HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\nabc'),
      /while reading the response body/,
    ],
    [
      'breaks its chunks',
      (socket) => socket.write('HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\nzz\r\n'),
      /not valid HTTP/,
    ],
    [
      'sends vast headers',
      (socket) => socket.write(`HTTP/1.1 200 OK\r\nx: ${'x'.repeat(200_000)}\r\n\r\n`),
      /headers too large/,
    ],
    [
      'switches protocols',
      (socket) => socket.write('HTTP/1.1 101 Go\r\nconnection: upgrade\r\nupgrade: x\r\n\r\n'),
      /101/,
    ],
  ])('fails with a readable cause when it %s', async (_, behave, cause) => {
    const { verdict, attempt } = await post(newCourier(), (await rawReceiver(behave)).url);
    expect([verdict.kind, attempt.error]).toEqual(['retry', expect.stringMatching(cause)]);
  });

  it('is judged by its status when its body never ends', async () => {
    const { url, sockets } = await rawReceiver(drip('HTTP/1.1 200 OK\r\n\r\n', 'x'.repeat(50_000)));
    const { verdict, attempt } = await post(newCourier(), url);
    expect([verdict.kind, String(attempt.excerpt)]).toEqual(['delivered', 'x'.repeat(2048)]);
    await eventually(() => sockets.size === 0);
  });

  it('is delivered to when it sends a 1xx first', async () => {
    const { url } = await rawReceiver((socket) => socket.write(`HTTP/1.1 102 Processing\r\n\r\n${OK}`));
    expect((await post(newCourier(), url)).attempt).toMatchObject({ statusCode: 200, error: undefined });
  });

  it('is named as refusing when nothing listens', async () => {
    const receiver = await startReceiver();
    await receiver.close();
    expect((await post(newCourier(), receiver.url)).attempt.error).toBe(
      'connection refused while connecting (ECONNREFUSED)',
    );
  });

  it('has a credential masked even where the excerpt ends inside it', async () => {
    const receiver = kept(await startReceiver());
    receiver.answer({ body: `${'x'.repeat(2040)}a-long-secret-value` });
    const { attempt } = await post(newCourier(), receiver.url, { headers: { 'X-Key': 'a-long-secret-value' } });
    expect(String(attempt.excerpt)).toBe(`${'x'.repeat(2040)}********`);
  });
});

describe('connections', () => {
  it('are reused, and never make one request wait for another', async () => {
    const [courier, receiver] = [newCourier(), kept(await startReceiver())];
    receiver.answer(({ path }) => (path === '/hangs' ? undefined : 200));
    const hanging = Array.from({ length: 100 }, () => post(courier, `${receiver.url}/hangs`, { timeoutSeconds: 60 }));
    await receiver.received(100);
    for (let n = 0; n < 5; n++) expect((await post(courier, receiver.url)).verdict.kind).toBe('delivered');
    expect(receiver.connections).toBe(101);

    await courier.close();
    for (const { verdict } of await Promise.all(hanging)) expect(verdict.kind).toBe('retry');
  });

  it.each([
    ['right after answering', (socket) => socket.end(OK)],
    ['as the next request arrives', (socket) => (socket.bytesWritten ? socket.resetAndDestroy() : socket.write(OK))],
  ])('cost no attempt when the receiver closes them %s', async (_, behave) => {
    const [courier, { url }] = [newCourier(), await rawReceiver(behave)];
    for (let n = 0; n < 10; n++) expect((await post(courier, url)).attempt).toMatchObject({ statusCode: 200 });
  });

  it('do not pile up idle', async () => {
    const { url, sockets } = await rawReceiver((socket) => socket.write(OK));
    const resolver = new NameResolver(async () => ['127.0.0.1'], never);
    const http = kept(new HttpClient(new Connector({ allowNetworks: LOOPBACK }, resolver), 5));
    for (let n = 0; n < 30; n++) {
      const destination = destinationOf(new URL(url.replace('127.0.0.1', `shop${n}.test`)));
      await http.send(destination, { method: 'GET', path: '/', headers: [] }, performance.now() + 10_000);
    }
    await eventually(() => sockets.size === 5, { timeoutMs: 5000 });
  });
});

describe('a host', () => {
  it('whose lookup fails once is delivered to next time', async () => {
    const receiver = kept(await startReceiver());
    const failures = [Object.assign(new Error(), { code: 'EAI_AGAIN' })];
    const courier = newCourier(async () => (failures.length ? Promise.reject(failures.pop()) : ['127.0.0.1']));
    const url = `http://shop.test:${receiver.port}`;
    expect(await post(courier, url)).toMatchObject({
      verdict: { kind: 'retry' },
      attempt: { error: 'DNS lookup failed (EAI_AGAIN)' },
    });
    expect((await post(courier, url)).verdict.kind).toBe('delivered');
  });

  it('whose lookup hangs meets the same deadline', async () => {
    const { attempt } = await post(newCourier(never), 'https://slow.test', { timeoutSeconds: 0.05 });
    expect(attempt.error).toBe('timeout during the DNS lookup');
  });

  it('may be non-ASCII, have a dead first address, and carry a user', async () => {
    const receiver = kept(await startReceiver());
    const courier = newCourier(async (name) => (name === 'xn--bcher-kva.test' ? ['::1', '127.0.0.1'] : []));
    await post(courier, `http://shop:p%40ss@bücher.test:${receiver.port}/ação?q=é`);
    expect(receiver.requests).toMatchObject([
      {
        path: '/a%C3%A7%C3%A3o?q=%C3%A9',
        headers: { host: `xn--bcher-kva.test:${receiver.port}`, authorization: `Basic ${btoa('shop:p@ss')}` },
      },
    ]);
  });

  it('may be an IPv6 address', async () => {
    const receiver = kept(await startReceiver({ host: '::1' }));
    expect((await post(newCourier(), `${receiver.url}/h`)).verdict.kind).toBe('delivered');
  });

  it.each(['127.0.0.1', '[::ffff:7f00:1]', '2130706433', '0x7f.1', 'innocent.test'])(
    'on loopback, written as %s, sees no connection unless it is allowed',
    async (host) => {
      const receiver = kept(await startReceiver());
      const url = `http://${host}:${receiver.port}`;
      const { attempt } = await post(newCourier(undefined, []), url);
      expect([attempt.error, receiver.connections]).toEqual([
        expect.stringMatching(/^blocked by the address guard/),
        0,
      ]);
      expect((await post(newCourier(), url)).verdict.kind).toBe('delivered');
    },
  );
});
