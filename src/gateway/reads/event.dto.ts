import { ApiProperty, ApiPropertyOptional, ApiSchema } from '@nestjs/swagger';
import { EVENT_STATUSES, type EventStatus } from '#domain/event-status.js';
import { ApiLinks, type Links, MerchantBlock } from '../http/blocks.js';
import { ListOf } from '../lists/list-envelope.js';
import { Dispatch } from './dispatch.dto.js';
import { ApiChoice, ApiId, ApiText, ApiTime, HASH_EXAMPLE } from './properties.js';

const nullable = true;

@ApiSchema({ name: 'Event', description: 'Something that happened, and what became of it' })
export class EventSummary {
  @ApiId('wbh') id!: string;
  @ApiId('bus') merchantId!: string;
  @ApiText('order.paid') type!: string;
  @ApiText('order', { nullable }) resource!: string | null;
  @ApiText('ord_1042', { nullable }) resourceId!: string | null;
  @ApiProperty({ type: [String], example: ['eu'] }) tags!: string[];
  @ApiChoice(EVENT_STATUSES, { description: "From each endpoint's latest dispatch" }) status!: EventStatus;
  @ApiText('1') schemaVersion!: string;
  @ApiText('order-1042-paid', { description: "The publisher's key, or else the event's id" }) idempotencyKey!: string;
  @ApiText(HASH_EXAMPLE, { description: 'SHA-256 of `data`' }) payloadHash!: string;
  @ApiProperty({ description: 'Its subject was erased, and its payload with it', example: false }) erased!: boolean;
  @ApiTime({ nullable }) occurredAt!: string | null;
  @ApiTime() createdAt!: string;
  @ApiProperty({ type: [Dispatch], description: 'Oldest first' }) dispatches!: Dispatch[];
}

const JSON_TYPES = ['string', 'number', 'boolean'].map((type) => ({ type }));

export class EventDetail extends EventSummary {
  @ApiPropertyOptional({
    description: 'Any JSON value, byte for byte as published. Needs the `payloads` scope; absent once erased.',
    anyOf: [{ type: 'object', additionalProperties: true, nullable }, { type: 'array', items: {} }, ...JSON_TYPES],
    example: { amount: 1990 },
  })
  data?: unknown;
  @ApiProperty() merchant!: MerchantBlock;
  @ApiLinks() _links!: Links;
}

export class EventList extends ListOf(EventSummary) {}
