import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { LogTransport } from '#log/transport.js';
import { SetupError } from '#runtime/config.js';
import { Repeater } from '#runtime/loops.js';
import { type Core, nestLogger, type RunningRole, withCore } from '../core/core.js';
import { serveProbes } from '../core/probes.js';
import { Authenticator } from './auth/authenticator.js';
import { serveConsole } from './console-files.js';
import { GatewayModule } from './gateway.module.js';
import { AnswerErrors } from './http/errors.js';
import { NeedsDatabase } from './http/needs-database.js';
import { createServer, drain } from './http/server.js';
import { ValidateInput } from './http/validation.js';
import { serveDocs } from './openapi/document.js';
import { PublishRoutes } from './publishing/publish-routes.js';

const KAFKA_CHECK_MS = 1000;

/** Without Postgres a gateway still accepts events, so only Kafka decides whether it is ready. */
function watchKafka({ log, readiness }: Core): Repeater {
  let problem: string | undefined;
  readiness.require(() => problem);
  return new Repeater('reaching Kafka', KAFKA_CHECK_MS, async () => {
    try {
      await log.ping();
      problem = undefined;
    } catch (error) {
      problem = 'Kafka does not answer';
      throw error;
    }
  });
}

function connectIngest(app: NestFastifyApplication, { log, readiness }: Core): LogTransport {
  const strategy = new LogTransport(log, readiness, { group: 'ingest', decoders: { ingest: (bytes) => bytes } });
  app.connectMicroservice({ strategy });
  return strategy;
}

export async function start(core: Core, threads: string[]): Promise<RunningRole> {
  const { config, settings } = core;
  const server = createServer(config).decorate('publicUrl', config.publicUrl);
  const adapter = new FastifyAdapter(Object.assign(server, { skipMiddie: true }));
  const options = { logger: nestLogger, abortOnError: false, bodyParser: false };
  const app = await NestFactory.create<NestFastifyApplication>(withCore(core, GatewayModule), adapter, options);

  app.get(Authenticator).guard(server);
  app.useGlobalFilters(new AnswerErrors());
  app.useGlobalPipes(new ValidateInput());
  app.useGlobalInterceptors(new NeedsDatabase(settings));
  serveProbes(server, threads, config.adminKey);
  serveDocs(app);
  await serveConsole(server);
  await app.get(PublishRoutes).serve(server);
  const ingest = config.ingestMerchantId === undefined ? undefined : connectIngest(app, core);

  const kafkaWatch = watchKafka(core);

  await settings.start();
  await app.init();
  await app.startAllMicroservices();
  await app.listen(config.port, config.host).catch((error: Error) => {
    throw new SetupError(`Cannot listen on MALOTE_PORT: ${error.message}`);
  });
  return {
    async close() {
      // Requests under way are answered first, while the providers that serve them are still running.
      await Promise.all([drain(server), ingest?.close(), kafkaWatch.stop()]);
      await app.close();
    },
  };
}
