import { Global, Module } from '@nestjs/common';
import { Appender } from '#log/appender.js';
import { Log } from '#log/log.js';
import { Keyring } from '#runtime/keyring.js';
import { AccountCache } from '#store/accounts/account-cache.js';
import { EndpointCache } from '#store/settings/endpoint-cache.js';
import { Settings } from '#store/settings/settings.js';
import { SubjectCache } from '#store/settings/subject-cache.js';
import { Authenticator } from './auth/authenticator.js';

const APPEND_PATIENCE_MS = 3000;

const providers = [
  Authenticator,
  { provide: AccountCache, inject: [Settings], useFactory: (settings: Settings) => new AccountCache(settings) },
  { provide: SubjectCache, inject: [Settings], useFactory: (settings: Settings) => new SubjectCache(settings) },
  {
    provide: EndpointCache,
    inject: [Settings, Keyring],
    useFactory: (settings: Settings, keyring: Keyring) => new EndpointCache(settings, keyring),
  },
  { provide: Appender, inject: [Log], useFactory: (log: Log) => log.appender({ giveUpAfterMs: APPEND_PATIENCE_MS }) },
];

/** What any part of the gateway may inject: the settings in memory, and an appender for callers who are waiting. */
@Global()
@Module({ providers, exports: providers })
export class SharedModule {}
