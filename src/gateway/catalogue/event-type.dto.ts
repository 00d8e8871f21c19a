import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import type { EventTypeRow } from '#store/catalogue/event-type.entity.js';
import { objectOf, Optional, Required, text } from '../http/fields.js';
import { ListOf } from '../lists/list-envelope.js';
import { eventType } from '../publishing/vocabulary.js';

const schemasByVersion = objectOf(objectOf());

export class EventTypeFields {
  @Optional(text(4096), { example: 'A card payment was approved.' }) description?: string;
  @Optional(schemasByVersion, {
    description: 'JSON Schemas for `data`, by `schemaVersion`. With any here, an event must fit the one that it names.',
    example: { 1: { type: 'object', required: ['amount'], properties: { amount: { type: 'integer' } } } },
  })
  schemas?: Record<string, object>;
}

export class NewEventType extends EventTypeFields {
  @Required(eventType, { example: 'transaction.approved' }) name!: string;
}

@ApiSchema({ name: 'EventType' })
export class EventTypeView {
  @ApiProperty({ example: 'transaction.approved' }) name!: string;
  @ApiProperty({ description: "Whose entry it is: the caller's, or its platform's" }) merchantId!: string;
  @ApiProperty({ type: String, nullable: true }) description!: string | null;
  @ApiProperty({ ...schemasByVersion.schema }) schemas!: Record<string, object>;
  @ApiProperty({ format: 'date-time' }) createdAt!: string;
  @ApiProperty({ format: 'date-time' }) updatedAt!: string;
}

export class EventTypeList extends ListOf(EventTypeView) {}

export const eventTypeView = (row: EventTypeRow): EventTypeView => ({
  name: row.name,
  merchantId: row.merchantId,
  description: row.description,
  schemas: row.schemas,
  createdAt: row.createdAt.toISOString(),
  updatedAt: row.updatedAt.toISOString(),
});
