/** The payload's own bytes between two pieces of JSON, in one allocation. */
export function envelope(head: string, data: Buffer, tail: string): Buffer {
  const headLength = Buffer.byteLength(head);
  const body = Buffer.allocUnsafe(headLength + data.length + Buffer.byteLength(tail));
  body.write(head);
  body.set(data, headLength);
  body.write(tail, headLength + data.length);
  return body;
}
