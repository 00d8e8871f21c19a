import type { Socket } from 'node:net';

/** How a receiver treats a request. Says whether it takes the event, which then counts as delivered. */
export type Behaviour = (socket: Socket, serial: number, request: string) => boolean;

const response = (status: string, body = ''): Buffer =>
  Buffer.from(`HTTP/1.1 ${status}\r\ncontent-length: ${body.length}\r\n\r\n${body}`);

const OK = response('200 OK');
const FAILURE = response('500 Internal Server Error');

export function answering(json?: object): Behaviour {
  const bytes = response('200 OK', JSON.stringify(json));
  return (socket) => {
    socket.write(bytes);
    return true;
  };
}

export const healthy = answering();

export const slow =
  (ms: number): Behaviour =>
  (socket) => {
    setTimeout(() => socket.write(OK), ms);
    return true;
  };

export const hanging: Behaviour = () => false;

/** Sends a byte a second of a head that never ends. */
export const dripping: Behaviour = (socket) => {
  socket.write('HTTP/1.1 200 OK\r\nx-drip: ');
  const timer = setInterval(() => socket.write('.'), 1000);
  socket.once('close', () => clearInterval(timer));
  return false;
};

/** Fails the first request for each chosen event. For one endpoint an event. */
export function failingOnce(isChosen: (serial: number) => boolean, onRetry?: (request: string) => void): Behaviour {
  const waiting = new Set<number>();
  return (socket, serial, request) => {
    if (waiting.delete(serial)) onRetry?.(request);
    else if (isChosen(serial)) {
      waiting.add(serial);
      socket.write(FAILURE);
      return false;
    }
    return healthy(socket, serial, request);
  };
}
