import type { IncomingMessage } from 'node:http';
import { invalid, Refusal } from '#domain/refusal.js';

const overloaded = (): Refusal =>
  new Refusal('unavailable', 'Too many events are waiting to be stored. This one was not: try again shortly.');

/**
 * Reads bodies, and bounds the bytes held for events that have not been answered yet, whether they are still arriving
 * or waiting for Kafka. No merchant may hold more than half, so that one's slow uploads cannot shut out the others.
 */
export class Intake {
  private heldBytes = 0;
  private readonly heldByMerchant = new Map<string, number>();

  constructor(private readonly maxHeldBytes: number) {}

  /** The caller must `release` the body's length when it is done. After a refusal, Node discards the rest. */
  read(request: IncomingMessage, merchantId: string, maxBytes: number): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      let length = 0;
      const refuse = (refusal: Refusal) => {
        request.off('data', onData).off('end', onEnd).off('error', onError);
        this.release(merchantId, length);
        chunks.length = 0;
        reject(refusal);
      };
      const refuseLength = () => refuse(new Refusal('payloadTooLarge', `The body is over ${maxBytes} bytes`));
      const onData = (chunk: Buffer) => {
        if (length + chunk.length > maxBytes) return refuseLength();
        if (!this.hold(merchantId, chunk.length)) return refuse(overloaded());
        length += chunk.length;
        chunks.push(chunk);
      };
      const onError = () => refuse(invalid('body', 'was cut short'));
      const onEnd = () => {
        request.off('error', onError);
        resolve(chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks, length));
      };
      if (request.destroyed) onError();
      else if (Number(request.headers['content-length']) > maxBytes) refuseLength();
      else request.on('data', onData).on('end', onEnd).on('error', onError);
    });
  }

  release(merchantId: string, bytes: number): void {
    if (bytes === 0) return;
    this.heldBytes -= bytes;
    const left = this.heldByMerchant.get(merchantId)! - bytes;
    if (left === 0) this.heldByMerchant.delete(merchantId);
    else this.heldByMerchant.set(merchantId, left);
  }

  private hold(merchantId: string, bytes: number): boolean {
    const own = (this.heldByMerchant.get(merchantId) ?? 0) + bytes;
    if (own > this.maxHeldBytes / 2 || this.heldBytes + bytes > this.maxHeldBytes) return false;
    this.heldBytes += bytes;
    this.heldByMerchant.set(merchantId, own);
    return true;
  }
}
