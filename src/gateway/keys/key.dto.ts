import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { type Scope, SCOPES } from '#domain/account.js';
import { timeOf } from '#domain/ids.js';
import { isoTime } from '#domain/time.js';
import type { ApiKeyRow } from '#store/accounts/api-key.entity.js';
import { Optional, text, whole } from '../http/fields.js';
import { ListOf } from '../lists/list-envelope.js';
import { scopeList } from './grant.js';

export class NewKey {
  @Optional(text(), { example: 'Checkout service' }) name?: string;
  @Optional(scopeList, { description: "The caller's own by default", example: ['publish'] }) scopes?: Scope[];
  @Optional(whole(1, 315_360_000), { description: "Never later than the caller's own key" }) expiresInSeconds?: number;
}

export class NewConsoleLink {
  @Optional(text(), { description: 'A sub-account; the caller itself by default' }) merchantId?: string;
  @Optional(scopeList, { description: '`read` by default', example: ['read', 'resend'] }) scopes?: Scope[];
  @Optional(whole(1, 86_400), { description: 'An hour by default', example: 3600 }) expiresInSeconds?: number;
}

@ApiSchema({ name: 'Key' })
export class KeyView {
  @ApiProperty({ example: 'key_019b76daa800000047be1d90a35c62f8' }) id!: string;
  @ApiProperty() merchantId!: string;
  @ApiProperty({ type: String, nullable: true }) name!: string | null;
  @ApiProperty({ example: 'sl_live_…9f3c' }) hint!: string;
  @ApiProperty({ enum: SCOPES, isArray: true }) scopes!: Scope[];
  @ApiProperty({ type: String, format: 'date-time', nullable: true }) expiresAt!: string | null;
  @ApiProperty({ format: 'date-time' }) createdAt!: string;
}

export class CreatedKey extends KeyView {
  @ApiProperty({ description: 'Shown this once' }) apiKey!: string;
}

export class KeyList extends ListOf(KeyView) {}

export class ConsoleLink extends KeyView {
  @ApiProperty({ example: 'https://malote.example/#token=sl_live_…' }) url!: string;
  @ApiProperty({ description: 'The key in the URL' }) token!: string;
}

export const keyView = ({ id, merchantId, name, hint, scopes, expiresAt }: ApiKeyRow): KeyView => ({
  id,
  merchantId,
  name,
  hint,
  scopes,
  expiresAt: expiresAt?.toISOString() ?? null,
  createdAt: isoTime(timeOf(id)),
});
