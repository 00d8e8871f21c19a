import { ApiProperty } from '@nestjs/swagger';
import { SUPPRESSION_REASONS, type SuppressionReason } from '#domain/dispatch.js';
import { ConsentEvidence, Dispatch } from '../reads/dispatch.dto.js';
import { ApiChoice, ApiText, ApiWhole } from '../reads/properties.js';

const DECISIONS = [
  'would_send',
  'not_subscribed',
  'filtered_out',
  'made_later',
  'suppressed',
  'invalid_payload',
] as const;
export type Decision = (typeof DECISIONS)[number];

const nullable = true;

const only = (name: string, schema: object) => ({
  type: 'object',
  required: [name],
  properties: { [name]: schema },
  additionalProperties: false,
});

export const QUESTION_SCHEMA = {
  oneOf: [only('event', { $ref: '#/components/schemas/NewEvent' }), only('eventId', { type: 'string' })],
};

export class PreviewedRequest {
  @ApiText('POST') method!: string;
  @ApiText('https://shop.example/hooks') url!: string;
  @ApiProperty({ type: 'object', additionalProperties: { type: 'string' }, selfRequired: true })
  headers!: Record<string, string>;
  @ApiText('{"amount":1990}', { nullable, description: 'As text, byte for byte' }) body!: string | null;
}

export class Preview {
  @ApiChoice(DECISIONS) decision!: Decision;
  @ApiChoice(SUPPRESSION_REASONS, { nullable, description: 'Why it is suppressed' }) reason!: SuppressionReason | null;
  @ApiText('data.currency is required with data.value', { nullable, description: 'For `invalid_payload`' })
  detail!: string | null;
  @ApiWhole(1, { description: 'The version of the settings that gave the decision' }) endpointVersion!: number;
  @ApiProperty({ type: ConsentEvidence, required: false }) consent?: ConsentEvidence;
  @ApiProperty({
    type: PreviewedRequest,
    required: false,
    description: 'What would be sent now, if anything. Credentials and signatures are masked.',
  })
  request?: PreviewedRequest;
  @ApiProperty({ type: [Dispatch], description: "A stored event's dispatches to this endpoint, oldest first" })
  dispatches!: Dispatch[];
}
