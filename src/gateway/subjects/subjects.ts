import { Injectable } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { isObject } from 'class-validator';
import type { Merchant } from '#domain/account.js';
import { CLEAR_STANDING, type SubjectStanding } from '#domain/eligibility.js';
import { invalid } from '#domain/refusal.js';
import { subjectKeyOf } from '#runtime/event-sealing.js';
import { Keyring } from '#runtime/keyring.js';
import { Settings } from '#store/settings/settings.js';
import { SubjectCache } from '#store/settings/subject-cache.js';
import { SubjectRow } from '#store/settings/subject.entity.js';
import { checkConsent, subjectId } from '../publishing/event-schema.js';
import { MAX_PURPOSES, tidyConsent } from '../publishing/vocabulary.js';

/** What stands for a subject, its platform's word included. */
export class Subject {
  @ApiProperty({ example: 'u1' }) subjectId!: string;
  @ApiProperty({ example: ['ad_user_data'], description: 'The purposes for which consent is withdrawn' })
  revoked!: string[];
  @ApiProperty({ example: false }) erased!: boolean;
}

@Injectable()
export class Subjects {
  constructor(
    private readonly keyring: Keyring,
    private readonly settings: Settings,
    private readonly cache: SubjectCache,
  ) {}

  async get({ id: merchantId, platformId }: Merchant, id: string): Promise<Subject> {
    const subjectKey = this.keyOf(id);
    await this.settings.refresh();
    const { revoked, erased } = this.cache.standingOf({ merchantId, platformId, subjectKey });
    return { subjectId: id, revoked: [...new Set(revoked)].sort(), erased };
  }

  /** Purposes that are not named stay as they were. */
  setConsent(merchant: Merchant, id: string, body: unknown): Promise<Subject> {
    if (!isObject(body) || Object.keys(body).length === 0) {
      throw invalid('body', 'must name a purpose, as in {"ad_user_data":"denied"}');
    }
    const consent = tidyConsent(body);
    checkConsent(consent, 'consent');
    return this.change(merchant, id, (before) => {
      const purposes = new Set([...before.revoked, ...Object.keys(consent)]);
      const revoked = [...purposes].filter((purpose) => consent[purpose] !== 'granted').sort();
      if (revoked.length > MAX_PURPOSES)
        throw invalid('consent', `can be withdrawn for at most ${MAX_PURPOSES} purposes`);
      return { ...before, revoked };
    });
  }

  erase(merchant: Merchant, id: string): Promise<Subject> {
    return this.change(merchant, id, (before) => ({ ...before, erased: true }));
  }

  private async change(
    merchant: Merchant,
    id: string,
    edit: (before: SubjectStanding) => SubjectStanding,
  ): Promise<Subject> {
    const where = { subjectKey: this.keyOf(id), merchantId: merchant.id };
    await this.settings.changeEverywhere(async (manager, revision) => {
      const { revoked, erased } = edit((await manager.findOneBy(SubjectRow, where)) ?? CLEAR_STANDING);
      const row = { ...where, revoked: [...revoked], erased, updatedAt: new Date(), revision };
      await manager.upsert(SubjectRow, row, ['subjectKey', 'merchantId']);
    });
    return this.get(merchant, id);
  }

  private keyOf(id: string): string {
    if (!subjectId.accepts(id)) throw invalid('subjectId', `must be ${subjectId.expected}`);
    return subjectKeyOf(this.keyring, id);
  }
}
