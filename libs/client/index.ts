export * from './errors.js';
export { Malote } from './malote.js';
export type { Listing } from './pages.js';
export type { WithData } from './raw-data.js';
export type { PublishOptions } from './resources/events.js';
export type { CallOptions, MaloteOptions } from './transport.js';
export type * from './types.js';
export * from './verify.js';
