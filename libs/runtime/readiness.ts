/** Gives the reason that a part cannot work now, or nothing when it can. */
export type ReadinessCheck = () => string | undefined;

/** What `/readyz` asks of one thread. */
export class Readiness {
  private readonly checks: ReadinessCheck[] = [];

  require(check: ReadinessCheck): void {
    this.checks.push(check);
  }

  problems(): string[] {
    return this.checks.flatMap((check) => check() ?? []);
  }
}
