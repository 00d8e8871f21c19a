import { DispatchRow } from './dispatch.entity.js';
import { EventRecordRow, EventRow, EventTagRow } from './event.entity.js';
import { RollupChangeRow, RollupRow } from './rollup.entity.js';
import { Table } from './table.js';

export const eventTable = new Table(EventRow);
export const recordTable = new Table(EventRecordRow);
export const tagTable = new Table(EventTagRow);
export const dispatchTable = new Table(DispatchRow);
export const rollupChangeTable = new Table(RollupChangeRow);
export const rollupTable = new Table(RollupRow);
