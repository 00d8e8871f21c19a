import { Injectable } from '@nestjs/common';
import { adapterOf } from '#adapters/registry.js';
import { decideEligibility, type Eligibility } from '#domain/eligibility.js';
import type { Endpoint } from '#domain/endpoint.js';
import type { EventHeader } from '#domain/event.js';
import { SubjectCache } from '#store/settings/subject-cache.js';

@Injectable()
export class EligibilityCheck {
  constructor(private readonly subjects: SubjectCache) {}

  of(event: EventHeader, endpoint: Endpoint, nowMs: number): Eligibility {
    return decideEligibility(
      event,
      endpoint,
      adapterOf(endpoint.settings.kind).rules,
      this.subjects.standingOf(event),
      nowMs,
    );
  }
}
