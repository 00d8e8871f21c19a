import { EventEmitter } from 'node:events';
import { CLEAR_STANDING, type SubjectStanding } from '#domain/eligibility.js';
import type { EventHeader } from '#domain/event.js';
import type { Settings } from './settings.js';
import { SubjectRow } from './subject.entity.js';

type About = Pick<EventHeader, 'merchantId' | 'platformId' | 'subjectKey'>;

/** Every revocation and erasure, in memory. `change` gives the keys of the subjects whose standing changed. */
export class SubjectCache extends EventEmitter<{ change: [subjectKeys: string[]] }> {
  private readonly byMerchant = new Map<string, Map<string, SubjectStanding>>();
  // Millions of subjects have a handful of standings between them.
  private readonly shared = new Map<string, SubjectStanding>();

  constructor(settings: Settings) {
    super();
    settings.follow(SubjectRow, (rows) => {
      rows.forEach((row) => this.put(row));
      this.emit(
        'change',
        rows.map((row) => row.subjectKey),
      );
    });
  }

  standingOf({ merchantId, platformId, subjectKey }: About): SubjectStanding {
    if (subjectKey === undefined) return CLEAR_STANDING;
    const own = this.byMerchant.get(merchantId)?.get(subjectKey);
    const inherited = platformId === undefined ? undefined : this.byMerchant.get(platformId)?.get(subjectKey);
    if (!own || !inherited) return own ?? inherited ?? CLEAR_STANDING;
    return { erased: own.erased || inherited.erased, revoked: [...own.revoked, ...inherited.revoked] };
  }

  private put({ merchantId, subjectKey, erased, revoked }: SubjectRow): void {
    const name = JSON.stringify([erased, revoked]);
    if (!this.shared.has(name)) this.shared.set(name, { erased, revoked });
    if (!this.byMerchant.has(merchantId)) this.byMerchant.set(merchantId, new Map());
    this.byMerchant.get(merchantId)!.set(subjectKey, this.shared.get(name)!);
  }
}
