import { ApiKeyRow } from './accounts/api-key.entity.js';
import { MerchantRow } from './accounts/merchant.entity.js';
import { EventTypeRow } from './catalogue/event-type.entity.js';
import { EndpointHealthRow } from './delivery/endpoint-health.entity.js';
import { SetAsideRow } from './delivery/set-aside.entity.js';
import { Settings1798934400001 } from './migrations/1798934400001-settings.js';
import { Delivery1798934400002 } from './migrations/1798934400002-delivery.js';
import { Accounts1798934400010 } from './migrations/1798934400010-accounts.js';
import { Publishing1798934400011 } from './migrations/1798934400011-publishing.js';
import { ReadModel1798934400020 } from './migrations/1798934400020-read-model.js';
import { Replays1798934400030 } from './migrations/1798934400030-replays.js';
import { DispatchRow } from './read-model/dispatch.entity.js';
import { EventRow, EventRecordRow, EventTagRow } from './read-model/event.entity.js';
import { RollupChangeRow, RollupRow } from './read-model/rollup.entity.js';
import { ReplayRow } from './replays/replay.entity.js';
import { DataKeyRow } from './settings/data-key.entity.js';
import { EndpointRow, EndpointVersionRow } from './settings/endpoint.entity.js';
import { SubjectRow } from './settings/subject.entity.js';

export const ENTITIES = [
  ApiKeyRow,
  MerchantRow,
  EventTypeRow,
  EndpointHealthRow,
  SetAsideRow,
  DispatchRow,
  EventRow,
  EventRecordRow,
  EventTagRow,
  RollupChangeRow,
  RollupRow,
  ReplayRow,
  DataKeyRow,
  EndpointRow,
  EndpointVersionRow,
  SubjectRow,
];

export const MIGRATIONS = [
  Settings1798934400001,
  Delivery1798934400002,
  Accounts1798934400010,
  Publishing1798934400011,
  ReadModel1798934400020,
  Replays1798934400030,
];
