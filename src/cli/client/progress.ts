const BAR_CELLS = 24;
const REDRAW_MS = 100;
const LOG_MS = 5000;

/** A bar on a terminal; elsewhere, a line now and then. */
export class Progress {
  private shownAtMs;

  constructor(private readonly stream: Pick<NodeJS.WriteStream, 'isTTY' | 'columns' | 'write'> = process.stderr) {
    this.shownAtMs = stream.isTTY ? 0 : Date.now();
  }

  /** Without a fraction, as when reading a pipe, there is only the label. */
  show(label: string, fraction?: number): void {
    const { stream } = this;
    if (Date.now() - this.shownAtMs < (stream.isTTY ? REDRAW_MS : LOG_MS)) return;
    this.shownAtMs = Date.now();
    const done = Math.min(fraction ?? 0, 1);
    const text = fraction === undefined ? label : `${Math.floor(done * 100)}%  ${label}`;
    if (!stream.isTTY) return void stream.write(`${text}\n`);
    const bar = fraction === undefined ? '' : `${'█'.repeat(Math.round(done * BAR_CELLS)).padEnd(BAR_CELLS, '░')} `;
    stream.write(`\r${(bar + text).slice(0, (stream.columns || 80) - 1)}\x1b[K`);
  }

  clear(): void {
    if (this.stream.isTTY) this.stream.write('\r\x1b[K');
  }
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
