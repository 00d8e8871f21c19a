import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const ROLES = ['gateway', 'dispatcher', 'projector', 'scheduler'];
const TESTS = ['test/**', '**/*.spec.ts'];

const NO_KAFKAJS = { regex: '^kafkajs', message: 'Only libs/log knows kafkajs.' };
const NO_ROLES = { regex: '^(\\.\\./)+src/', message: 'Libraries never import from src.' };

const forbid = (files, ...patterns) => ({
  files: [files],
  ignores: TESTS,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

export default defineConfig(
  globalIgnores(['dist', '.malote']),
  js.configs.recommended,
  { files: ['**/*.{js,mjs}'], languageOptions: { globals: globals.node } },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommended],
    rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }] },
  },
  {
    files: ['{src,libs,bench,console}/**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [tseslint.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  { files: ['console/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  { files: TESTS, rules: { '@typescript-eslint/no-explicit-any': 'off' } },

  forbid('{src,bench}/**', NO_KAFKAJS),
  ...ROLES.map((role) =>
    forbid(`src/${role}/**`, NO_KAFKAJS, {
      regex: `^(\\.\\./)+(src/)?(${ROLES.filter((other) => other !== role).join('|')})/`,
      message: 'Roles never import each other. Move what they share to a library.',
    }),
  ),
  forbid('libs/**', NO_KAFKAJS, NO_ROLES),
  forbid('libs/log/**', NO_ROLES),
  forbid('libs/domain/**', NO_KAFKAJS, {
    regex: '^(\\.\\./|#(?!domain/)|@nestjs/|node:(?!(buffer|crypto|util)$)|(pg|typeorm|undici|fastify|pino)$)',
    message: 'The domain is pure: no Nest, no I/O and no other library of the project.',
  }),
);
