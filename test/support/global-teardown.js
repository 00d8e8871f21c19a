import { removeScratchServers } from '#local/scratch.js';

export default () => removeScratchServers(globalThis.testServers);
