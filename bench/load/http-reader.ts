const PEEK_BYTES = 1024;
const HEAD_END = Buffer.from('\r\n\r\n');
const CONTENT_LENGTH = /\r\ncontent-length: *(\d+)/i;

/**
 * Splits a stream into HTTP/1.1 messages that state their length, and gives each one's head and the start of its
 * body once all of it has come. node:http would take several times the CPU from the engine under measurement.
 */
export function httpReader(onMessage: (text: string) => void): (chunk: Buffer) => void {
  let unread: Buffer | undefined;
  let text = '';
  let bytesToSkip = 0;

  return (chunk) => {
    const bytes = unread ? Buffer.concat([unread, chunk]) : chunk;
    let at = 0;
    while (at < bytes.length) {
      if (bytesToSkip === 0) {
        const headEnd = bytes.indexOf(HEAD_END, at);
        if (headEnd < 0) break;
        const bodyAt = headEnd + HEAD_END.length;
        const bodyBytes = Number(CONTENT_LENGTH.exec(bytes.toString('latin1', at, headEnd))?.[1] ?? 0);
        const peekEnd = bodyAt + Math.min(bodyBytes, PEEK_BYTES);
        if (peekEnd > bytes.length) break;
        text = bytes.toString('latin1', at, peekEnd);
        bytesToSkip = bodyAt + bodyBytes - at;
      }
      const skipped = Math.min(bytesToSkip, bytes.length - at);
      at += skipped;
      bytesToSkip -= skipped;
      if (bytesToSkip === 0) onMessage(text);
    }
    unread = at < bytes.length ? bytes.subarray(at) : undefined;
  };
}
