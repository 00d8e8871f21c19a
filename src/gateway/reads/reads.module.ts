import { Module } from '@nestjs/common';
import { AnalyticsReads } from './analytics-reads.js';
import { AuditLines } from './audit-lines.js';
import { DispatchReads } from './dispatch-reads.js';
import { EventReads } from './event-reads.js';
import { DispatchReadsController, EventReadsController } from './reads.controller.js';
import { Searches } from './searches.js';

@Module({
  controllers: [EventReadsController, DispatchReadsController],
  providers: [AnalyticsReads, AuditLines, DispatchReads, EventReads, Searches],
  exports: [AuditLines, Searches],
})
export class ReadsModule {}
