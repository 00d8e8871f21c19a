import 'reflect-metadata';
import { DataFolder } from '#local/data-folder.js';
import { dataDirOf } from '#local/dev-credentials.js';
import { DevStack } from '#local/dev-stack.js';
import { Config } from '#runtime/config.js';
import { closeCore, type Core, openCore } from '../../core/core.js';

/** An operator's command runs with the settings of `malote serve`, or else beside a running `malote dev`. */
export async function usingCore(work: (core: Core) => Promise<void>): Promise<void> {
  const environment = await DevStack.environmentBeside(new DataFolder(dataDirOf(process.env)), process.env);
  const core = await openCore(new Config(environment));
  await work(core).finally(() => closeCore(core));
}
