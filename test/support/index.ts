export * from './api.js';
export * from './cli.js';
export * from '#local/eventually.js';
export * from './malote.js';
export * from './receiver.js';
