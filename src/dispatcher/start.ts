import { decodeCommand, decodeEvent, decodeParcel } from '#domain/records.js';
import { startConsumerRole } from '../core/consumer-role.js';
import type { Core, RunningRole } from '../core/core.js';
import { DispatcherModule } from './dispatcher.module.js';

export function start(core: Core): Promise<RunningRole> {
  // A payload under a key that this process lacks must stop its partition here, not fail an attempt later.
  const openable =
    <Value>(decode: (bytes: Buffer) => Value, sealedOf: (value: Value) => Buffer) =>
    (bytes: Buffer) => {
      const value = decode(bytes);
      core.keyring.assertCanOpen(sealedOf(value));
      return value;
    };
  return startConsumerRole(core, DispatcherModule, {
    group: 'dispatcher',
    decoders: {
      events: openable(decodeEvent, (event) => event.sealedData),
      commands: openable(decodeCommand, (command) => command.event.sealedData),
      queue: openable(decodeParcel, (parcel) => parcel.event.sealedData),
    },
  });
}
