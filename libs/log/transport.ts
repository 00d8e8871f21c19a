import { applyDecorators, Catch, type RpcExceptionFilter, UseFilters } from '@nestjs/common';
import { type CustomTransportStrategy, EventPattern, Server } from '@nestjs/microservices';
import { lastValueFrom, type Observable, throwError } from 'rxjs';
import { Repeater } from '#runtime/loops.js';
import type { Readiness } from '#runtime/readiness.js';
import type { Consumer } from './consumer.js';
import type { Log } from './log.js';
import type { Consumption } from './owned-partition.js';
import type { TopicName } from './topics.js';

const TRANSPORT_ID = Symbol('malote-log');
const TRIM_EVERY_MS = 600_000;

/** Nest would log a handler's error whole, query parameters and all, and hand back a generic one. */
@Catch()
class PassErrorOn implements RpcExceptionFilter {
  catch(error: unknown): Observable<never> {
    return throwError(() => error);
  }
}

const onPattern = (pattern: string): MethodDecorator =>
  applyDecorators(EventPattern<string>(pattern, TRANSPORT_ID), UseFilters(new PassErrorOn()));

/** Marks a controller method as the handler of a topic. It is called with a `Batch`; see `Consumption`. */
export const OnBatch = (topic: TopicName): MethodDecorator => onPattern(topic);

/** Marks a controller method that is called with each `OwnedPartition` of a topic, before its first batch. */
export const OnAcquire = (topic: TopicName): MethodDecorator => onPattern(`${topic} acquired`);

export interface TransportOptions {
  group: string;
  /** The topics to read, and how to decode each. */
  decoders: Partial<Record<TopicName, Consumption['decode']>>;
  /** The least time between two fetches, for a role that prefers large batches to prompt ones. */
  gatherMs?: number;
}

/** A Nest transport that hands over whole batches, and never parses a value on its own. */
export class LogTransport extends Server implements CustomTransportStrategy {
  override transportId = TRANSPORT_ID;
  private consumer?: Consumer;
  private trimmer?: Repeater;
  private closing?: Promise<unknown>;

  constructor(
    private readonly log: Log,
    readiness: Readiness,
    private readonly options: TransportOptions,
  ) {
    super();
    readiness.require(() => (this.consumer ? this.consumer.problem() : 'starting'));
  }

  listen(started: () => void): void {
    const { group, decoders, gatherMs } = this.options;
    const consumptions = new Map<string, Consumption>();
    for (const [name, decode] of Object.entries(decoders)) {
      const handle = this.handlerOf(name);
      if (!handle) throw new Error(`Nothing handles the topic ${name}`);
      consumptions.set(this.log.topics[name as TopicName].kafkaName, {
        decode,
        handle,
        prepare: this.handlerOf(`${name} acquired`),
      });
    }
    this.consumer = this.log.consume(group, { consumptions, gatherMs });
    this.trimmer = this.trimFinishedWork(this.consumer);
    started();
  }

  async close(): Promise<void> {
    await (this.closing ??= Promise.all([this.trimmer?.stop(), this.consumer?.close()]));
  }

  on(): never {
    throw new Error('This transport has no events');
  }

  unwrap<T>(): T {
    return this.consumer as T;
  }

  private handlerOf(pattern: string): ((argument: unknown) => Promise<unknown>) | undefined {
    const handler = this.getHandlerByPattern(pattern);
    if (!handler) return undefined;
    // Nest returns a handler's failure as an erroring Observable, which a plain await would lose.
    return async (argument) =>
      lastValueFrom<unknown, undefined>(this.transformToObservable(await handler(argument)), { defaultValue: undefined });
  }

  /** Each round deletes what was already finished at the round before, long after any checkpoint needs it. */
  private trimFinishedWork(consumer: Consumer): Repeater {
    const trimmed = Object.values(this.log.topics).flatMap((topic) => (topic.isTrimmed ? topic.kafkaName : []));
    let finished: Parameters<Log['trim']>[0][] = [];
    return new Repeater('trimming finished work', TRIM_EVERY_MS, async () => {
      const due = finished;
      finished = consumer.partitions
        .filter(({ topic }) => trimmed.includes(topic))
        .map(({ topic, partition, progress }) => ({ topic, partition, offset: progress.firstUnfinished }));
      for (const item of due) await this.log.trim(item);
    });
  }
}
