import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { createServer as createTlsServer } from 'node:tls';
import { freePort, LOOPBACK } from '#local/ports.js';
import { httpReader } from './http-reader.js';

export type Route = (request: string, socket: Socket) => void;

export interface Identity {
  key: string;
  cert: string;
}

/** Serves each route at a numbered path on loopback. */
export class Receiver {
  private readonly routes: Route[] = [];
  private readonly sockets = new Set<Socket>();
  private readonly server;

  private constructor(
    private readonly port: number,
    private readonly identity?: Identity,
  ) {
    const accept = (socket: Socket) => this.accept(socket);
    this.server = identity ? createTlsServer(identity, accept) : createServer(accept);
  }

  /** Speaks HTTPS when given an identity. */
  static async start(identity?: Identity): Promise<Receiver> {
    const receiver = new Receiver(await freePort(), identity);
    await receiver.listen();
    return receiver;
  }

  /** Gives the route's URL. */
  add(route: Route): string {
    return `${this.identity ? 'https' : 'http'}://${LOOPBACK}:${this.port}/${this.routes.push(route) - 1}`;
  }

  async listen(): Promise<void> {
    await once(this.server.listen({ port: this.port, host: LOOPBACK, backlog: 4096 }), 'listening');
  }

  /** Cuts its connections, and refuses new ones until `listen`. */
  close(): void {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private accept(socket: Socket): void {
    const read = httpReader((request) => {
      const pathAt = request.indexOf('/') + 1;
      this.routes[parseInt(request.slice(pathAt, pathAt + 10))]?.(request, socket);
    });
    this.sockets.add(socket.setNoDelay(true).on('data', read));
    socket.on('error', () => undefined).on('close', () => this.sockets.delete(socket));
  }
}
