import { Module } from '@nestjs/common';
import { Courier } from '#adapters/courier.js';
import { Config } from '#runtime/config.js';
import { Keyring } from '#runtime/keyring.js';
import { Database } from '#store/database.js';
import { ParkedStore } from '#store/delivery/parked.js';
import { EndpointCache } from '#store/settings/endpoint-cache.js';
import { Settings } from '#store/settings/settings.js';
import { SubjectCache } from '#store/settings/subject-cache.js';
import { EligibilityCheck } from './eligibility-check.js';
import { Outbox } from './outbox.js';
import { RouterController } from './routing/router.controller.js';
import { Router } from './routing/router.js';
import { Alerts } from './sending/alerts.js';
import { Attempts } from './sending/attempts.js';
import { Recorder } from './sending/recorder.js';
import { SenderController } from './sending/sender.controller.js';
import { Sending } from './sending/sending.js';
import { Shards } from './sending/shards.js';
import { Shortcut } from './sending/shortcut.js';

@Module({
  controllers: [RouterController, SenderController],
  providers: [
    {
      provide: EndpointCache,
      inject: [Settings, Keyring],
      useFactory: (settings: Settings, keyring: Keyring) => new EndpointCache(settings, keyring),
    },
    { provide: SubjectCache, inject: [Settings], useFactory: (settings: Settings) => new SubjectCache(settings) },
    { provide: ParkedStore, inject: [Database], useFactory: (database: Database) => new ParkedStore(database) },
    { provide: Courier, inject: [Config], useFactory: (config: Config) => new Courier(config.outbound) },
    Alerts,
    Attempts,
    EligibilityCheck,
    Outbox,
    Recorder,
    Router,
    Sending,
    Shards,
    Shortcut,
  ],
})
export class DispatcherModule {}
