import Denque from 'denque';

// Responses are read between two rounds, so that starting requests cannot crowd out finishing them.
const STARTS_PER_ROUND = 128;

export interface TurnTaker {
  readonly merchantId: string;
  /** Kept by `Turns`. */
  isInLine: boolean;
  /** Starts one piece of work if it can. One that cannot is out of line until it asks again. */
  takeTurn(): boolean;
}

/** Merchants take turns, and within each merchant its lanes do. */
export class Turns {
  private readonly merchants = new Denque<Denque<TurnTaker>>();
  private readonly lines = new Map<string, Denque<TurnTaker>>();
  private isScheduled = false;

  ask(taker: TurnTaker): void {
    if (taker.isInLine) return;
    taker.isInLine = true;
    let line = this.lines.get(taker.merchantId);
    if (!line) {
      this.lines.set(taker.merchantId, (line = new Denque()));
      this.merchants.push(line);
    }
    line.push(taker);
    this.schedule();
  }

  private schedule(): void {
    if (this.isScheduled || this.merchants.isEmpty()) return;
    this.isScheduled = true;
    setImmediate(() => this.round());
  }

  private round(): void {
    for (let turns = 0; turns < STARTS_PER_ROUND && !this.merchants.isEmpty();) {
      const line = this.merchants.shift()!;
      const taker = line.shift()!;
      taker.isInLine = taker.takeTurn();
      if (taker.isInLine) {
        line.push(taker);
        turns++;
      }
      if (line.isEmpty()) this.lines.delete(taker.merchantId);
      else this.merchants.push(line);
    }
    this.isScheduled = false;
    this.schedule();
  }
}
