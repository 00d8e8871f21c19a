import { type Role, ROLES, SetupError } from '#runtime/config.js';
import { logger } from '#runtime/logger.js';
import { serve } from '../../serve.js';
import { stopRequested } from './stop-signal.js';

function rolesNamed(lists: readonly string[]): Role[] {
  const names = lists.flatMap((list) => list.toLowerCase().match(/[^\s,]+/g) ?? ['']);
  const unknown = names.find((name) => !ROLES.includes(name as Role));
  if (unknown !== undefined) throw new SetupError(`--role takes ${ROLES.join(', ')}; "${unknown}" is none of them.`);
  return ROLES.filter((role) => names.includes(role));
}

export async function runServe(roleLists: readonly string[] = ROLES): Promise<never> {
  const roles = rolesNamed(roleLists);
  const stopping = stopRequested();
  const serving = await serve(process.env, roles);
  logger.info({ roles }, 'started');
  await Promise.race([stopping, serving.failure]);
  logger.info('draining');
  await serving.stop();
  process.exit();
}
