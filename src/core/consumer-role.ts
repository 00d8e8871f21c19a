import type { Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { MicroserviceOptions } from '@nestjs/microservices';
import { LogTransport, type TransportOptions } from '#log/transport.js';
import { type Core, nestLogger, type RunningRole, withCore } from './core.js';

/** Starts a role that reads topics and serves no HTTP. */
export async function startConsumerRole(core: Core, module: Type, options: TransportOptions): Promise<RunningRole> {
  const strategy = new LogTransport(core.log, core.readiness, options);
  const app = await NestFactory.createMicroservice<MicroserviceOptions>(withCore(core, module), {
    strategy,
    logger: nestLogger,
    abortOnError: false,
  });
  await core.settings.start();
  await app.listen();
  return {
    async close() {
      // The partitions drain first, while the providers that finish their work are still running.
      await strategy.close();
      await app.close();
    },
  };
}
