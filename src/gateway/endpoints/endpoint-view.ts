import { ApiProperty, ApiPropertyOptional, ApiSchema, OmitType } from '@nestjs/swagger';
import { redactSettings } from '#adapters/endpoint-settings.js';
import { KINDS } from '#adapters/registry.js';
import { type DisabledReason, type Endpoint, WAITING_ON, type WaitingOn } from '#domain/endpoint.js';
import { timeOf } from '#domain/ids.js';
import { isoTime } from '#domain/time.js';
import type { EndpointHealthRow } from '#store/delivery/endpoint-health.entity.js';
import { ListOf } from '../lists/list-envelope.js';
import { EndpointFields } from './endpoint-input.js';

const TIME_OR_NULL = { type: String, format: 'date-time', nullable: true };
const HEALTH_STATUSES = ['healthy', 'throttled', 'failing'] as const;

@ApiSchema({ name: 'EndpointSettings', description: 'Credentials are masked' })
export class SettingsView extends OmitType(EndpointFields, [
  'endpoint',
  'events',
  'kind',
  'config',
  'enabled',
  'paused',
  'timeoutSeconds',
  'retrySchedule',
  'maxConcurrency',
  'ordered',
  'externalId',
  'secret',
]) {
  @ApiProperty({ example: 'https://shop.example/hooks' }) endpoint!: string;
  @ApiProperty({ example: ['transaction.*'] }) events!: string[];
  @ApiProperty({ enum: KINDS }) kind!: string;
  @ApiProperty({ type: 'object', additionalProperties: true, selfRequired: true }) config!: Record<string, unknown>;
  @ApiProperty() enabled!: boolean;
  @ApiProperty({ example: false }) paused!: boolean;
  @ApiProperty({ example: 15 }) timeoutSeconds!: number;
  @ApiProperty({ type: [Number], example: [5, 300] }) retrySchedule!: number[];
  @ApiProperty({ type: 'integer', example: 64 }) maxConcurrency!: number;
  @ApiProperty({ example: false }) ordered!: boolean;
}

export class EndpointHealth {
  @ApiProperty({ enum: HEALTH_STATUSES }) status!: (typeof HEALTH_STATUSES)[number];
  @ApiProperty({ ...TIME_OR_NULL, description: 'Every attempt since then has failed' }) failingSince!: string | null;
  @ApiProperty(TIME_OR_NULL) breakerOpenedAt!: string | null;
  @ApiProperty({ ...TIME_OR_NULL, description: 'The receiver asked for a rest' }) throttledUntil!: string | null;
}

@ApiSchema({ name: 'Endpoint' })
export class EndpointView extends SettingsView {
  @ApiProperty({ example: 'wbe_019b76daa8000000a3c47e1f08d2b695' }) id!: string;
  @ApiProperty({ example: 'bus_019b76daa8000000c1f5a3e27d90b846' }) merchantId!: string;
  @ApiProperty({ type: String, nullable: true }) externalId!: string | null;
  @ApiProperty({ type: 'integer', example: 1 }) version!: number;
  @ApiProperty() health!: EndpointHealth;
  @ApiProperty({ type: String, enum: [...WAITING_ON, null], nullable: true }) waitingOn!: WaitingOn | null;
  @ApiProperty({ type: String, enum: ['gone', 'failing', null], nullable: true, description: 'Why Malote disabled it' })
  disabledReason!: DisabledReason | null;
  @ApiProperty({ type: 'integer', example: 0, description: 'Its dispatches that are not final yet' }) backlog!: number;
  @ApiProperty({ ...TIME_OR_NULL, description: 'Until then the secret before the last rotation signs too' })
  previousSecretExpiresAt!: string | null;
  @ApiProperty({ format: 'date-time' }) createdAt!: string;
  @ApiProperty({ format: 'date-time' }) updatedAt!: string;
}

export class EndpointWithSecret extends EndpointView {
  @ApiPropertyOptional({ description: 'Shown this once: absent when the endpoint already existed' }) secret?: string;
}

export class EndpointList extends ListOf(EndpointView) {}

export class EndpointVersion extends SettingsView {
  @ApiProperty({ type: 'integer', example: 1 }) version!: number;
  @ApiProperty({ format: 'date-time' }) createdAt!: string;
}

export class EndpointVersionList extends ListOf(EndpointVersion) {}

export class TestPing {
  @ApiProperty({ description: "The event's id" }) id!: string;
  @ApiProperty({ description: 'The same as `id`' }) eventId!: string;
  @ApiProperty() dispatchId!: string;
}

function healthOf(row: EndpointHealthRow | undefined): EndpointHealth {
  const throttledUntil = row?.throttledUntil && row.throttledUntil > new Date() ? row.throttledUntil : undefined;
  const isFailing = row?.failingSince || row?.breakerOpenedAt || row?.waitingOn === 'credentials';
  return {
    status: throttledUntil ? 'throttled' : isFailing ? 'failing' : 'healthy',
    failingSince: row?.failingSince?.toISOString() ?? null,
    breakerOpenedAt: row?.breakerOpenedAt?.toISOString() ?? null,
    throttledUntil: throttledUntil?.toISOString() ?? null,
  };
}

export function endpointView(endpoint: Endpoint, health: EndpointHealthRow | undefined, backlog: number): EndpointView {
  const { id, merchantId, externalId, version, settings, secrets, disabledReason } = endpoint;
  const overlapEndMs = secrets.previous?.untilMs ?? 0;
  return {
    id,
    merchantId,
    externalId,
    version,
    ...redactSettings(settings),
    health: healthOf(health),
    waitingOn: settings.paused ? 'paused' : (health?.waitingOn ?? null),
    disabledReason,
    backlog,
    previousSecretExpiresAt: overlapEndMs > Date.now() ? isoTime(overlapEndMs) : null,
    createdAt: isoTime(timeOf(id)),
    updatedAt: isoTime(endpoint.updatedAtMs),
  };
}
