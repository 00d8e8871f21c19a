import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createSecureServer, type ServerOptions } from 'node:https';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { eventually } from '#local/eventually.js';

export interface Received {
  method: string;
  /** With its query. */
  path: string;
  headers: Record<string, string>;
  body: Buffer;
  text: string;
  atMs: number;
}

/** A status, or more. An object body is sent as JSON. */
export type Reply = number | { status?: number; headers?: Record<string, string>; body?: string | Buffer | object };

/** A function may wait, or return nothing and deal with the response itself: hang, drip, hang up. */
export type Step = Reply | ((request: Received, response: ServerResponse) => Reply | void | Promise<Reply | void>);

function send(response: ServerResponse, reply: Reply): void {
  const { status = 200, headers, body = '' } = typeof reply === 'number' ? { status: reply } : reply;
  if (typeof body === 'string' || body instanceof Uint8Array) response.writeHead(status, headers).end(body);
  else response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

/** An HTTP server on loopback that records every request. It answers 200 until told otherwise. */
export async function startReceiver({
  host = '127.0.0.1',
  port = 0,
  tls = undefined as ServerOptions | undefined,
} = {}) {
  const requests: Received[] = [];
  let script: Step[] = [200];
  let connections = 0;

  async function handle(incoming: IncomingMessage, response: ServerResponse) {
    const body = await buffer(incoming).catch(() => undefined);
    if (!body) return;
    const { method, url: path, headers } = incoming;
    const request = { method, path, headers, body, text: body.toString(), atMs: Date.now() } as Received;
    requests.push(request);
    const step = script.length > 1 ? script.shift()! : script[0]!;
    const reply = typeof step === 'function' ? await step(request, response) : step;
    if (reply && reply !== response) send(response, reply);
  }

  const server = tls ? createSecureServer(tls, handle) : createServer(handle);
  server.keepAliveTimeout = 0;
  server.on('connection', () => connections++);
  await once(server.listen(port, host), 'listening');
  const address = server.address() as AddressInfo;

  return {
    url: `${tls ? 'https' : 'http'}://${host.includes(':') ? `[${host}]` : host}:${address.port}`,
    port: address.port,
    requests,
    get connections() {
      return connections;
    },
    /** One step for each request to come; the last one repeats. `answer(500, 500, 200)` fails twice. */
    answer(...steps: Step[]): void {
      script = steps;
    },
    /** Waits for at least `count` requests that match, and gives all that do. */
    received(count = 1, matches = (_request: Received) => true): Promise<Received[]> {
      return eventually(() => {
        const matching = requests.filter(matches);
        if (matching.length < count) throw new Error(`Expected ${count} requests, received ${matching.length}`);
        return matching;
      });
    },
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

export type Receiver = Awaited<ReturnType<typeof startReceiver>>;
