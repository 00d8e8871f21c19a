import type { OpenEvent } from '#domain/event.js';

/**
 * Gives an event's payload, byte for byte, between two pieces of JSON. The result is kept on the event, so that a
 * fan-out copies the payload once; in a WeakMap it would outlive the event.
 */
export function enveloper(piecesOf: (header: OpenEvent['header']) => [head: string, tail: string]) {
  const kept = Symbol('envelope');
  return (event: OpenEvent & { [kept]?: Buffer }): Buffer =>
    (event[kept] ??= envelope(event.data, ...piecesOf(event.header)));
}

function envelope(data: Buffer, head: string, tail: string): Buffer {
  const headLength = Buffer.byteLength(head);
  const body = Buffer.allocUnsafe(headLength + data.length + Buffer.byteLength(tail));
  body.write(head);
  body.set(data, headLength);
  body.write(tail, headLength + data.length);
  return body;
}
