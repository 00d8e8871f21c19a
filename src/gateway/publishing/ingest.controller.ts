import { Controller } from '@nestjs/common';
import type { Merchant } from '#domain/account.js';
import { derivedId } from '#domain/ids.js';
import { Refusal } from '#domain/refusal.js';
import { isoTime } from '#domain/time.js';
import { Appender } from '#log/appender.js';
import { Log } from '#log/log.js';
import type { Batch } from '#log/owned-partition.js';
import type { LogRecord } from '#log/record-batch.js';
import { OnBatch } from '#log/transport.js';
import { Config } from '#runtime/config.js';
import { envelopeOf } from '#runtime/error-envelope.js';
import { AccountCache } from '#store/accounts/account-cache.js';
import { Settings } from '#store/settings/settings.js';
import { PublishMetrics } from './metrics.js';
import { Publisher } from './publisher.js';
import { readEvent } from './read-events.js';

/** A record on its way through the checks. */
interface Passing<T> {
  record: LogRecord;
  value: T;
}

type Rejection = Passing<Refusal>;

/** Applies `check` to each record, and moves those that it refuses to `rejections`. */
function sift<In, Out>(
  items: Passing<In>[],
  rejections: Rejection[],
  check: (value: In, record: LogRecord) => Out,
): Passing<Out>[] {
  return items.flatMap(({ record, value }) => {
    try {
      return { record, value: check(value, record) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      rejections.push({ record, value: error });
      return [];
    }
  });
}

/** `malote.ingest`. A refused record is reported and passed; any other failure has the whole batch handled again. */
@Controller()
export class IngestController {
  private readonly metrics = new PublishMetrics('ingest');

  constructor(
    private readonly config: Config,
    private readonly log: Log,
    private readonly appender: Appender,
    private readonly settings: Settings,
    private readonly accounts: AccountCache,
    private readonly publisher: Publisher,
  ) {}

  @OnBatch('ingest')
  async ingest({ partition: { topic, partition }, records }: Batch<Buffer>): Promise<void> {
    const startedAtMs = performance.now();
    const merchant = await this.merchant();
    const rejections: Rejection[] = [];
    const all = records.map((record) => ({ record, value: record.value }));
    const submitted = sift(all, rejections, (bytes) => readEvent(bytes, this.config.limits));
    await this.publisher.learnMerchantsOf(submitted.map(({ value }) => value));
    const prepared = sift(submitted, rejections, (submission, { timestampMs, offset }) => {
      const id = derivedId('wbh', timestampMs, offset, `${topic}/${partition}/${offset}`);
      return this.publisher.prepare(merchant, submission, id);
    });
    const results = await this.publisher.publishEach(prepared.map(({ value }) => value));
    results.forEach((value, n) => value instanceof Refusal && rejections.push({ record: prepared[n]!.record, value }));

    await this.report(topic, partition, rejections);
    this.metrics.accepted(records.length - rejections.length, startedAtMs);
  }

  /** Until it exists the records wait: a mistyped setting must not reject them all. */
  private async merchant(): Promise<Merchant> {
    const id = this.config.ingestMerchantId!;
    if (!this.accounts.merchant(id)) await this.settings.refresh();
    const merchant = this.accounts.merchant(id);
    if (!merchant) throw new Error(`MALOTE_INGEST_MERCHANT names no merchant: ${id}`);
    return merchant;
  }

  private async report(topic: string, partition: number, rejections: Rejection[]): Promise<void> {
    const reports = rejections
      .sort((a, b) => a.record.offset - b.record.offset)
      .map(({ record: { offset, timestampMs }, value }) => {
        const report = { version: 1, topic, partition, offset, timestamp: isoTime(timestampMs), ...envelopeOf(value) };
        return this.appender.append(this.log.topics['ingest.rejected'], JSON.stringify(report), `${partition}`);
      });
    await Promise.all(reports);
    for (const { value } of rejections) this.metrics.refused(value.code);
  }
}
