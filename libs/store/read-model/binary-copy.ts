const SIGNATURE = Buffer.from('PGCOPY\n\xff\r\n\0' + '\0'.repeat(8), 'latin1');
const CHUNK_BYTES = 128 * 1024;
const HEX_DIGITS = new Uint8Array(128).map((_, code) => parseInt(String.fromCharCode(code), 16));

/** Rows in Postgres's binary COPY format. Each method writes one field. */
export class BinaryCopy {
  private readonly chunks: Buffer[] = [SIGNATURE];
  private chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  private view = new DataView(this.chunk.buffer);
  private at = 0;

  startRow(fields: number): void {
    this.reserve(2);
    this.view.setInt16(this.at, fields);
    this.at += 2;
  }

  null(): void {
    this.reserve(4);
    this.view.setInt32(this.at, -1);
    this.at += 4;
  }

  boolean(value: boolean): void {
    const at = this.field(1);
    this.view.setUint8(at, Number(value));
  }

  smallint(value: number): void {
    const at = this.field(2);
    this.view.setInt16(at, value);
  }

  integer(value: number): void {
    const at = this.field(4);
    this.view.setInt32(at, value);
  }

  bigint(value: number): void {
    const at = this.field(8);
    this.view.setInt32(at, Math.floor(value / 2 ** 32));
    this.view.setUint32(at + 4, value >>> 0);
  }

  /** From the 32 hex digits that end `id`. */
  uuid(id: string): void {
    let at = this.field(16);
    for (let digit = id.length - 32; digit < id.length; digit += 2) {
      this.chunk[at++] = (HEX_DIGITS[id.charCodeAt(digit)]! << 4) | HEX_DIGITS[id.charCodeAt(digit + 1)]!;
    }
  }

  text(value: string): void {
    this.reserve(4 + value.length * 3);
    this.field(this.chunk.write(value, this.at + 4));
  }

  bytes(value: Buffer): void {
    const at = this.field(value.length);
    this.chunk.set(value, at);
  }

  end(): Buffer[] {
    this.startRow(-1);
    return [...this.chunks, this.chunk.subarray(0, this.at)];
  }

  /** Gives the place of the field's content. */
  private field(length: number): number {
    this.reserve(4 + length);
    this.view.setInt32(this.at, length);
    this.at += 4 + length;
    return this.at - length;
  }

  private reserve(length: number): void {
    if (this.at + length <= this.chunk.length) return;
    this.chunks.push(this.chunk.subarray(0, this.at));
    this.chunk = Buffer.allocUnsafe(Math.max(length, CHUNK_BYTES));
    this.view = new DataView(this.chunk.buffer);
    this.at = 0;
  }
}
