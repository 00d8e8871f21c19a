import { randomInt } from 'node:crypto';
import { connect } from 'node:net';
import getPort from 'get-port';

export const LOOPBACK = '127.0.0.1';

/** Below the range of outgoing connections, one of which could take the port while its server restarts. */
export const freePort = (): Promise<number> =>
  getPort({ host: LOOPBACK, port: Array.from({ length: 20 }, () => randomInt(10_000, 32_000)) });

export function isListening(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, LOOPBACK).on('error', () => resolve(false));
    socket.on('connect', () => resolve(socket.destroy().destroyed));
  });
}
