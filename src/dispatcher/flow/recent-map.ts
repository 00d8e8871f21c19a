/** Remembers at least the last `size` entries, and at most twice as many. */
export class RecentMap<Value> {
  private newer = new Map<string, Value>();
  private older = new Map<string, Value>();

  constructor(private readonly size: number) {}

  get(key: string): Value | undefined {
    return this.newer.get(key) ?? this.older.get(key);
  }

  set(key: string, value: Value): void {
    if (this.newer.size >= this.size) [this.older, this.newer] = [this.newer, new Map<string, Value>()];
    this.newer.set(key, value);
  }
}
