import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { connect, isIP, isIPv6, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';
import type { Config } from '#runtime/config.js';
import { AddressGuard } from './address-guard.js';
import { type Destination, destinationOf, userinfoAuthorization } from './destination.js';
import { SendFailure, type Stage } from './failure.js';
import type { NameResolver } from './name-resolver.js';

/** How long an address may stay silent while there is another to try. */
const NEXT_ADDRESS_AFTER_MS = 2_000;

/** A socket may fail after whoever waited for it has gone, and an error with no listener ends the process. */
const ignore = (): void => {};

/** Tries each address in turn, and fails as the first did. */
async function firstOf(addresses: string[], open: (address: string, isLast: boolean) => Promise<Socket>) {
  const errors: unknown[] = [];
  for (const [index, address] of addresses.entries()) {
    try {
      return await open(address, index === addresses.length - 1);
    } catch (error) {
      errors.push(error);
    }
  }
  throw errors[0];
}

const dial = (addresses: string[], port: number, signal: AbortSignal): Promise<Socket> =>
  firstOf(addresses, async (host, isLast) => {
    signal.throwIfAborted();
    const socket = connect({ host, port, signal, noDelay: true }).on('error', ignore);
    const giveUp = () => socket.destroy(Object.assign(new Error('no answer'), { code: 'ETIMEDOUT' }));
    const timer = isLast ? undefined : setTimeout(giveUp, NEXT_ADDRESS_AFTER_MS);
    await once(socket, 'connect').finally(() => clearTimeout(timer));
    return socket;
  });

async function secure(socket: Socket, destination: Destination, signal: AbortSignal): Promise<Socket> {
  const { hostname } = destination;
  const secured = connectTls({
    socket,
    host: hostname,
    servername: isIP(hostname) ? undefined : hostname,
    secureContext: destination.secureContext(),
    ALPNProtocols: ['http/1.1'],
  }).on('error', ignore);
  await once(secured, 'secureConnect', { signal });
  return secured;
}

/** Opens sockets, only ever to an address that the guard has just passed: no second lookup can swap it. */
export class Connector {
  private readonly guard: AddressGuard;
  private readonly proxyUrl?: URL;

  constructor(
    { allowNetworks, proxyUrl }: Config['outbound'],
    private readonly resolver: NameResolver,
  ) {
    this.guard = new AddressGuard(allowNetworks);
    if (proxyUrl) this.proxyUrl = new URL(proxyUrl);
  }

  /** `signal` destroys the socket, at whatever stage; after a failure the caller must raise it. */
  async open(destination: Destination, signal: AbortSignal, enter: (stage: Stage) => void): Promise<Socket> {
    const { hostname, port, isTls } = destination;
    const { proxyUrl } = this;
    enter('lookup');
    const addresses = this.permitted(await this.resolver.resolve(hostname), isTls);
    enter(proxyUrl ? 'proxy' : 'connect');
    const socket = proxyUrl
      ? await firstOf(addresses, (ip) => this.tunnel(proxyUrl, `${isIPv6(ip) ? `[${ip}]` : ip}:${port}`, signal))
      : await dial(addresses, port, signal);
    if (!isTls) return socket;
    enter('handshake');
    return secure(socket, destination, signal);
  }

  private permitted(addresses: string[], isTls: boolean): string[] {
    const objections = addresses.map((address) => this.guard.objection(address, isTls));
    const permitted = addresses.filter((_, index) => !objections[index]);
    if (permitted.length === 0) throw new SendFailure(`blocked by the address guard: ${objections[0]}`);
    return permitted;
  }

  private async tunnel(proxyUrl: URL, authority: string, signal: AbortSignal): Promise<Socket> {
    const proxy = destinationOf(proxyUrl);
    const plain = await dial(await this.resolver.resolve(proxy.hostname), proxy.port, signal);
    const socket = proxy.isTls ? await secure(plain, proxy, signal) : plain;
    const authorization = userinfoAuthorization(proxyUrl);
    const asking = request({
      method: 'CONNECT',
      path: authority,
      headers: {
        host: authority,
        connection: 'keep-alive',
        ...(authorization && { 'proxy-authorization': authorization }),
      },
      createConnection: () => socket,
    });
    const [{ statusCode }] = (await once(asking.end(), 'connect')) as [IncomingMessage];
    if (statusCode === 200) return socket;
    socket.destroy();
    throw new SendFailure(`the outbound proxy answered ${statusCode}`);
  }
}
