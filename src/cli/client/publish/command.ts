import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import type { Malote } from '#client/malote.js';
import type { NewEvent } from '#client/types.js';
import { apiAction, apiCommand } from '../command.js';
import { Failure } from '../failure.js';
import { jsonObject, repeated, textOrFile, whole } from '../flags.js';
import { printRecord } from '../output.js';
import { textOf } from '../utf8.js';
import { MAX_BATCH_EVENTS } from './batches.js';
import { type LineFlags, publishLines } from './publish-lines.js';

interface PublishFlags extends LineFlags, Partial<NewEvent> {
  data?: string;
  tag?: string[];
}

async function payloadOf({ data }: PublishFlags): Promise<string> {
  if (data !== undefined && data !== '-') return data;
  const text = process.stdin.isTTY && data === undefined ? '' : textOf(await buffer(process.stdin), 'Standard input');
  if (text.trim() === '') throw new Failure("Give the payload with --data, as in --data '{}', or on standard input");
  return text;
}

async function publish(malote: Malote, flags: PublishFlags, file?: string): Promise<void> {
  const { type, tag: tags, resource, resourceId, occurredAt, schemaVersion, subjectId, consent, attribution } = flags;
  const fields = { tags, resource, resourceId, occurredAt, schemaVersion, subjectId, consent, attribution };
  if (type !== undefined && file === undefined) {
    const event = { type, ...fields, dataJson: await payloadOf(flags) };
    const accepted = await malote.events.publish(event, { idempotencyKey: flags.idempotencyKey });
    return printRecord(flags, accepted, accepted.id);
  }
  const hasEventFlags = [type, flags.data, ...Object.values(fields)].some((value) => value !== undefined);
  if (hasEventFlags || (file === undefined && process.stdin.isTTY)) {
    throw new Failure('Give either one event, with --type and --data, or a JSON Lines file of whole events');
  }
  await publishLines(malote, flags, file ?? '-');
}

export function addPublishCommand(program: Command): void {
  apiCommand(program, 'publish', 'publish one event, or a JSON Lines file of any size')
    .argument('[file]', 'one whole event to a line (default: standard input)')
    .option('--idempotency-key <key>', "the event's key, or a name that sets this run of a file apart from others")
    .option('--batch-size <events>', `of a file (default: ${MAX_BATCH_EVENTS})`, whole(1, MAX_BATCH_EVENTS))
    .optionsGroup('One event:')
    .option('--type <type>', 'such as order.paid')
    .option('--data <json>', 'the payload, or @file (default: standard input)', textOrFile)
    .option('--resource <name>', 'what kind of thing it is about')
    .option('--resource-id <id>', 'which one; ordered endpoints keep the order within it')
    .option('--tag <tag>', 'to search by; repeat it for several', repeated)
    .option('--occurred-at <time>', 'when it happened')
    .option('--schema-version <version>', 'of the payload')
    .option('--subject-id <id>', 'the person that it is about')
    .option('--consent <json>', 'by purpose: granted or denied', jsonObject)
    .option('--attribution <json>', 'channel, clickId and so on', jsonObject)
    .action(apiAction(publish));
}
