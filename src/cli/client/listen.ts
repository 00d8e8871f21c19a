import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { verifySignature, WebhookVerificationError } from '#client/verify.js';
import { LOOPBACK } from '#local/ports.js';
import { stopRequested } from '../server/stop-signal.js';
import { EXIT, Failure } from './failure.js';
import { jsonLine } from './output.js';
import { note, oneLine, plain, print } from './terminal.js';

const MAX_BODY_BYTES = 32 * 1024 * 1024;

export interface ListenOptions {
  port: number;
  secret?: string[];
  status: number;
  json?: boolean;
}

interface Arrival {
  at: string;
  method: string;
  path: string;
  id: string | null;
  /** Null when there is no secret to check with. */
  verified: boolean | null;
  problem?: string;
  answered: number;
  headers: IncomingMessage['headers'];
  body: string;
}

function checkSecret(secret: string): void {
  try {
    verifySignature('', {}, secret);
  } catch (error) {
    if (!(error instanceof WebhookVerificationError)) throw new Failure('--secret must be whsec_ and then base64');
  }
}

async function bodyOf(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > MAX_BODY_BYTES) throw new Error(`its body is over ${MAX_BODY_BYTES} bytes`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function receive(request: IncomingMessage, { secret, status }: ListenOptions): Promise<Arrival> {
  const body = await bodyOf(request);
  const { method, url, headers } = request;
  const id = (headers['webhook-id'] as string | undefined) ?? null;
  const arrival = { at: new Date().toISOString(), method: method!, path: url!, id, headers, body: body.toString() };
  if (!secret) return { ...arrival, verified: null, answered: status };
  try {
    verifySignature(body, headers, secret);
    return { ...arrival, verified: true, answered: status };
  } catch (error) {
    return { ...arrival, verified: false, problem: (error as Error).message, answered: 401 };
  }
}

function describe({ at, method, path, id, verified, problem, answered, body }: Arrival): string {
  const verdict = verified === null ? 'not checked' : verified ? 'verified' : `REJECTED: ${problem}`;
  const heading = [at, `${method} ${path}`, id, `signature ${verdict}`, `answered ${answered}`].filter(Boolean);
  return `${plain(heading.join('  '))}\n  ${oneLine(body)}`;
}

export async function listen(options: ListenOptions): Promise<void> {
  options.secret?.forEach(checkSecret);
  const server = createServer((request, response) => {
    receive(request, options)
      .then(async (arrival) => {
        await print(options.json ? jsonLine(arrival) : describe(arrival));
        response.writeHead(arrival.answered).end();
      })
      .catch((error: Error) => note(`Dropped a request: ${plain(error.message)}`));
  });
  const stopping = stopRequested();
  await once(server.listen(options.port, LOOPBACK), 'listening').catch((error: NodeJS.ErrnoException) => {
    const why = error.code === 'EADDRINUSE' ? 'it is in use' : error.code;
    throw new Failure(`Cannot listen on port ${options.port}: ${why}. Choose another with --port.`, EXIT.refused);
  });
  const { port } = server.address() as AddressInfo;
  note(`Listening on http://${LOOPBACK}:${port}/${options.secret ? '' : ' (give --secret to verify signatures)'}`);
  await stopping;
  server.close().closeAllConnections();
}
