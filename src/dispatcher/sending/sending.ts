import { Injectable } from '@nestjs/common';
import { Config } from '#runtime/config.js';
import { ParkedStore } from '#store/delivery/parked.js';
import { Settings } from '#store/settings/settings.js';
import { EligibilityCheck } from '../eligibility-check.js';
import { Budget } from '../flow/budget.js';
import { Turns } from '../flow/turns.js';
import { Outbox } from '../outbox.js';
import { Alerts } from './alerts.js';
import { Attempts } from './attempts.js';
import { Recorder } from './recorder.js';

const MIB = 1024 * 1024;

/** What all of a dispatcher's lanes share. */
@Injectable()
export class Sending {
  readonly turns = new Turns();
  /** Work from the queue that is in memory and not in flight. While it is spent, the queue is not read. */
  readonly queued = new Budget(60_000, 256 * MIB);
  /** The same for parked work, apart so that neither can starve the other. */
  readonly unparked = new Budget(12_000, 48 * MIB);

  constructor(
    readonly config: Config,
    readonly settings: Settings,
    readonly eligibility: EligibilityCheck,
    readonly attempts: Attempts,
    readonly recorder: Recorder,
    readonly alerts: Alerts,
    readonly outbox: Outbox,
    readonly parked: ParkedStore,
  ) {}
}
