// Writes the OpenAPI document to the file named, without Kafka or Postgres: `npm run openapi -- FILE`.
import 'reflect-metadata';
import { writeFile } from 'node:fs/promises';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { type Core, withCore } from '../../core/core.js';
import { GatewayModule } from '../gateway.module.js';
import { buildDocument } from './document.js';

// In a preview Nest reads the modules but constructs nothing, so the core's parts are never touched.
const app = await NestFactory.create(withCore({} as Core, GatewayModule), new FastifyAdapter(), {
  preview: true,
  logger: ['error'],
});
await writeFile(process.argv[2] ?? 'openapi.json', `${JSON.stringify(buildDocument(app), null, 2)}\n`);
