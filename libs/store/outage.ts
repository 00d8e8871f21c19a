import { QueryFailedError, QueryRunnerAlreadyReleasedError } from 'typeorm';

// Socket errors; then Postgres's classes for a lost connection, exhausted resources, shutdown and a standby.
const OUTAGE_CODE = /^(?:ECONN|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN|08|53|57|25006|25P03)/;
// pg gives these no code.
const OUTAGE_MESSAGE =
  /^(?:Connection terminated|timeout exceeded when trying|timeout expired|Client has encountered a connection error|Client was closed|Query read timeout|Postgres did not answer)/;

/** Whether a query failed because Postgres is away or overwhelmed, and not for what it asked. */
export function isOutage(error: unknown): boolean {
  if (error instanceof QueryFailedError) return isOutage(error.driverError);
  if (error instanceof QueryRunnerAlreadyReleasedError) return true;
  if (!(error instanceof Error)) return false;
  return OUTAGE_CODE.test(String((error as NodeJS.ErrnoException).code)) || OUTAGE_MESSAGE.test(error.message);
}
