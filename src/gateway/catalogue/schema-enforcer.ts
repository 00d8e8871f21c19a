import { Injectable } from '@nestjs/common';
import type { ErrorObject } from 'ajv';
import { LRUCache } from 'lru-cache';
import type { Merchant } from '#domain/account.js';
import { DEFAULT_SCHEMA_VERSION } from '#domain/event.js';
import { invalid } from '#domain/refusal.js';
import { CatalogueCache } from '#store/catalogue/catalogue-cache.js';
import { fieldPath } from '../http/json-body.js';
import { refusalOfSchema } from '../http/schema-problems.js';
import type { Submission } from '../publishing/read-events.js';
import { PayloadSchema, TooCostly } from './payload-schema.js';

// The clock also runs while the machine is busy elsewhere, so a check that runs out of time is tried once more.
const PATIENCES_MS = [50, 200];
// A merchant whose checks have just run out of time gets less, so that it cannot keep the gateway waiting.
const SHORT_PATIENCES_MS = [2, 5];
const SHORT_FOR_MS = 10_000;

/** Holds each event to the schema that its merchant's catalogue gives for its type and version, if there is one. */
@Injectable()
export class SchemaEnforcer {
  private readonly compiled = new LRUCache<object, PayloadSchema>({ max: 10_000 });
  private readonly costlyMerchants = new LRUCache<string, true>({ max: 10_000, ttl: SHORT_FOR_MS });

  constructor(private readonly catalogue: CatalogueCache) {}

  check(merchant: Merchant, { fields, data, path }: Submission): void {
    const schemas = this.catalogue.entry(merchant, fields.type)?.schemas;
    const versions = schemas && Object.keys(schemas);
    if (!schemas || !versions?.length) return;

    const version = fields.schemaVersion ?? DEFAULT_SCHEMA_VERSION;
    if (!versions.includes(version)) {
      throw invalid(fieldPath(path, 'schemaVersion'), `must be a version of ${fields.type}: ${versions.join(', ')}`);
    }
    const field = fieldPath(path, 'data');
    for (const patienceMs of this.costlyMerchants.has(merchant.id) ? SHORT_PATIENCES_MS : PATIENCES_MS) {
      const problem = this.problemIn(data, schemas[version]!, patienceMs);
      if (!problem) return;
      if (!(problem instanceof TooCostly)) throw refusalOfSchema(problem, field);
    }
    this.costlyMerchants.set(merchant.id, true);
    throw invalid(field, `takes too long to check against version ${version} of ${fields.type}; simplify the schema`);
  }

  private problemIn(data: Buffer, schema: object, patienceMs: number): ErrorObject | TooCostly | undefined {
    try {
      if (!this.compiled.has(schema)) this.compiled.set(schema, new PayloadSchema(schema));
      return this.compiled.get(schema)!.problemIn(data, patienceMs);
    } catch (error) {
      if (error instanceof TooCostly) return error;
      throw error;
    }
  }
}
