import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { DISPATCH_STATUSES, type DispatchStatus, type Trigger, TRIGGERS } from '#domain/dispatch.js';
import { WAITING_ON, type WaitingOn } from '#domain/endpoint.js';
import type { Consent } from '#domain/event.js';
import { type Reason, REASONS } from '#store/read-model/dispatch.entity.js';
import { ApiLinks, type Links, MerchantBlock } from '../http/blocks.js';
import { ListOf } from '../lists/list-envelope.js';
import { ApiChoice, ApiId, ApiText, ApiTime, ApiWhole, HASH_EXAMPLE } from './properties.js';

const nullable = true;

@ApiSchema({ description: 'The last consent check. Its lists are empty when no consent was required or stated.' })
export class ConsentEvidence {
  @ApiProperty({ type: [String], example: ['ad_user_data'] }) required!: string[];
  @ApiProperty({
    type: 'object',
    additionalProperties: { type: 'string', enum: ['granted', 'denied'] },
    selfRequired: true,
    example: { ad_user_data: 'granted' },
  })
  stated!: Consent;
  @ApiProperty({ type: [String], example: [] }) revoked!: string[];
  @ApiTime() decidedAt!: string;
}

@ApiSchema({ description: "One event's journey to one endpoint, and its audit line" })
export class Dispatch {
  @ApiId('wdi') id!: string;
  @ApiId('bus') merchantId!: string;
  @ApiId('wbh') eventId!: string;
  @ApiText('order.paid', { description: "The event's type" }) event!: string;
  @ApiId('wbe') endpointId!: string;
  @ApiText('https://shop.example/hooks', { description: 'The URL, with its credentials masked' }) endpoint!: string;
  @ApiText('webhook') kind!: string;
  @ApiChoice(DISPATCH_STATUSES) status!: DispatchStatus;
  @ApiChoice(REASONS, { nullable, description: 'Why it is a dead letter, or suppressed' }) reason!: Reason | null;
  @ApiText('currency is required', { nullable, description: 'For `invalid_payload`, the field at fault' })
  detail!: string | null;
  @ApiChoice(WAITING_ON, { nullable, description: 'What holds an unfinished dispatch back' })
  waitingOn!: WaitingOn | null;
  @ApiChoice(TRIGGERS) trigger!: Trigger;
  @ApiText('4f1c2b0e-7a55-4d0b-9a53-0c1f6a8e2d11', { nullable, description: 'The `x-request-id` of its resend' })
  requestId!: string | null;
  @ApiId('rpl', { nullable }) replayId!: string | null;
  @ApiText('1') schemaVersion!: string;
  @ApiProperty() consent!: ConsentEvidence;
  @ApiWhole(1) attempts!: number;
  @ApiTime({ nullable }) nextAttemptAt!: string | null;
  @ApiTime({ nullable }) lastAttemptAt!: string | null;
  @ApiWhole(200, { nullable }) responseStatusCode!: number | null;
  @ApiWhole(84, { nullable, description: 'In milliseconds' }) responseTime!: number | null;
  @ApiText('order-1042-paid', { description: "The publisher's key, or else the event's id" }) idempotencyKey!: string;
  @ApiText(HASH_EXAMPLE, { nullable, description: 'SHA-256 of `data`. Null for the moment until the event is listed.' })
  payloadHash!: string | null;
  @ApiTime() createdAt!: string;
}

const WITH_PAYLOADS = 'Needs the `payloads` scope, and goes when the subject is erased.';

export class Attempt {
  @ApiWhole(1) attempt!: number;
  @ApiTime({ description: 'When the request began' }) at!: string;
  @ApiWhole(84, { description: 'In milliseconds' }) responseTime!: number;
  @ApiWhole(500, { nullable }) responseStatusCode!: number | null;
  @ApiText('connection refused', { nullable, description: 'Why there was no whole answer' }) error!: string | null;
  @ApiWhole(1, { description: "The version of the endpoint's settings that it used" }) endpointVersion!: number;
  @ApiText(HASH_EXAMPLE, { required: false, description: 'SHA-256 of what a partner was sent' }) requestHash?: string;
  @ApiText('Internal Server Error', { required: false, description: `Its first 2 KiB. ${WITH_PAYLOADS}` })
  responseBody?: string;
  @ApiText('https://partner.example/pb?click=abc', { required: false, description: `As filled in. ${WITH_PAYLOADS}` })
  url?: string;
}

export class DispatchDetail extends Dispatch {
  @ApiProperty({ type: [Attempt] }) history!: Attempt[];
  @ApiProperty() merchant!: MerchantBlock;
  @ApiLinks() _links!: Links;
}

export class DispatchList extends ListOf(Dispatch) {}
