#!/usr/bin/env node
import { ROLES, type Role } from '#runtime/config.js';
import { serve } from './serve.js';

const roles = (process.argv[4]?.split(',') as Role[] | undefined) ?? ROLES;
const serving = await serve(process.env, roles);
process.once('SIGTERM', () => void serving.stop().then(() => process.exit()));
await serving.failure;
