/** A dispatch that waits in Postgres. Of the rows with one `orderKey`, all but the first by `position` are blocked. */
export interface ParkedRow {
  dispatchId: string;
  attemptsMade: number;
  retriesUsed: number;
  waitingSinceMs: number;
  dueAtMs: number;
  position: number;
  orderKey: string | null;
  parcel: Buffer;
}

export interface Put extends Omit<ParkedRow, 'parcel'> {
  subjectKey: string | null;
  encodeParcel: () => Buffer;
}

export interface Removal {
  dispatchId: string;
  orderKey: string | null;
  /** A row that has come this far is a later state of the dispatch, and stays. */
  unlessAttemptsMade: number;
}

export interface Changes {
  endpointId: string;
  puts: Put[];
  removals: Removal[];
}

/** A time for the rows that have used so many retries. What is left of their schedule depends on that number. */
export interface StageTime {
  retriesUsed: number;
  dueAtMs: number;
}
