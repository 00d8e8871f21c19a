import type { CallHandler, ExecutionContext, NestInterceptor } from '@nestjs/common';
import { filter, interval, map, type Observable, race } from 'rxjs';
import type { Settings } from '#store/settings/settings.js';
import { databaseIsAway } from './errors.js';

const LOOK_EVERY_MS = 500;

/** A Postgres that has stopped answering would hold a request for ever; the settings poll notices for all of them. */
export class NeedsDatabase implements NestInterceptor {
  constructor(private readonly settings: Settings) {}

  intercept(_context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const outage = interval(LOOK_EVERY_MS).pipe(
      filter(() => !this.settings.isReachable),
      map(() => {
        throw databaseIsAway();
      }),
    );
    return race(next.handle(), outage);
  }
}
