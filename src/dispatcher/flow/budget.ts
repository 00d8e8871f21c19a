/** A limit on a number of things and on their bytes together. */
export class Budget {
  count = 0;
  private bytes = 0;

  constructor(
    private readonly maxCount: number,
    private readonly maxBytes: number,
  ) {}

  /** 1 or more when it is spent. */
  get shareUsed(): number {
    return Math.max(this.count / this.maxCount, this.bytes / this.maxBytes);
  }

  take(bytes: number): void {
    this.count++;
    this.bytes += bytes;
  }

  giveBack(bytes: number): void {
    this.count--;
    this.bytes -= bytes;
  }
}
