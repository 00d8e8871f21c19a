import { connect, type Socket } from 'node:net';
import Denque from 'denque';
import { LOOPBACK } from '#local/ports.js';
import { httpReader } from './http-reader.js';

export const MAX_CONNECTIONS = 256;
const PATIENCE_MS = 30_000;

interface Call {
  request: string;
  resolve(response: string): void;
}

interface Connection {
  socket: Socket;
  call?: Call;
}

/** Kept-alive connections to the gateway, with one request at a time on each. */
export class Connections {
  private readonly all = new Set<Connection>();
  private readonly idle: Connection[] = [];
  private readonly waiting = new Denque<Call>();

  constructor(private readonly port: number) {}

  /** Gives the answer's head and the start of its body, or nothing if the connection broke. Texts are ASCII. */
  post(path: string, key: string, body: string, headerLines = ''): Promise<string> {
    const request =
      `POST ${path} HTTP/1.1\r\nhost: ${LOOPBACK}\r\nselectkey: ${key}\r\n${headerLines}` +
      `content-type: application/json\r\ncontent-length: ${body.length}\r\n\r\n${body}`;
    return new Promise((resolve) => {
      this.waiting.push({ request, resolve });
      this.sendNext();
    });
  }

  close(): void {
    for (let call; (call = this.waiting.shift());) call.resolve('');
    for (const { socket } of this.all) socket.destroy();
  }

  private sendNext(): void {
    if (this.waiting.isEmpty()) return;
    const connection = this.idle.pop() ?? (this.all.size < MAX_CONNECTIONS ? this.open() : undefined);
    if (!connection) return;
    connection.call = this.waiting.shift()!;
    connection.socket.write(connection.call.request, 'latin1');
  }

  private open(): Connection {
    const socket = connect({ port: this.port, host: LOOPBACK, noDelay: true, timeout: PATIENCE_MS });
    const connection: Connection = { socket };
    const finish = (response: string) => {
      connection.call?.resolve(response);
      connection.call = undefined;
      this.sendNext();
    };
    const read = httpReader((response) => {
      this.idle.push(connection);
      finish(response);
    });
    socket.on('data', read).on('error', () => undefined);
    socket.on('timeout', () => socket.destroy());
    socket.on('close', () => {
      this.all.delete(connection);
      if (!connection.call) this.idle.splice(this.idle.indexOf(connection), 1);
      finish('');
    });
    this.all.add(connection);
    return connection;
  }
}

export const statusOf = (response: string): number => Number(response.slice(9, 12));
