import { Connection } from './connection.js';
import type { Connector } from './connector.js';
import type { Destination } from './destination.js';
import type { HttpRequest, HttpResult } from './message.js';

const MAX_IDLE_CONNECTIONS = 4096;
/** A close that crossed the request shows within a round trip. A later one is the receiver's answer to it. */
const CROSSED_WITHIN_MS = 500;
const SHUTTING_DOWN = 'Malote was shutting down';

/** Sends each request at once, on an idle connection or a new one: nothing ever queues. */
export class HttpClient {
  /** Most recently used last, so that a burst's spare connections go unused and expire. */
  private readonly idle = new Map<string, Connection[]>();
  private readonly open = new Set<Connection>();
  private idleCount = 0;
  private isClosed = false;

  constructor(
    private readonly connector: Connector,
    private readonly maxIdle = MAX_IDLE_CONNECTIONS,
  ) {}

  /** Never rejects. `deadline` is on the clock of `performance.now`. */
  send(destination: Destination, request: HttpRequest, deadline: number): Promise<HttpResult> {
    return new Promise((resolve) => {
      if (this.isClosed) return resolve({ error: SHUTTING_DOWN });
      const reused = this.idle.get(destination.key)?.pop();
      if (reused) this.idleCount--;
      this.sendOn(reused ?? this.connect(destination), request, deadline, resolve);
    });
  }

  close(): void {
    this.isClosed = true;
    for (const connection of this.open) connection.close(SHUTTING_DOWN);
  }

  private sendOn(connection: Connection, request: HttpRequest, deadline: number, resolve: (r: HttpResult) => void) {
    const startedAt = performance.now();
    connection.send(request, Math.max(1, Math.ceil(deadline - startedAt)), (result, wasStale) => {
      if (wasStale && performance.now() - startedAt < CROSSED_WITHIN_MS) {
        return this.sendOn(this.connect(connection.destination), request, deadline, resolve);
      }
      if (!connection.isClosed) this.release(connection);
      resolve(result);
    });
  }

  private connect(destination: Destination): Connection {
    const connection = new Connection(destination, this.connector, this.forget);
    this.open.add(connection);
    return connection;
  }

  private release(connection: Connection): void {
    const { key } = connection.destination;
    const idle = this.idle.get(key);
    if (idle) idle.push(connection);
    else this.idle.set(key, [connection]);
    if (++this.idleCount > this.maxIdle) this.closeOneIdle();
  }

  /** From the destination that was first seen longest ago, so that old ones cannot keep new ones from reuse. */
  private closeOneIdle(): void {
    for (const [key, [oldest]] of this.idle) {
      if (oldest) return oldest.close();
      this.idle.delete(key);
    }
  }

  private readonly forget = (connection: Connection): void => {
    this.open.delete(connection);
    const { key } = connection.destination;
    const idle = this.idle.get(key) ?? [];
    const index = idle.indexOf(connection);
    if (index >= 0) this.idleCount -= idle.splice(index, 1).length;
    if (idle.length === 0) this.idle.delete(key);
  };
}
