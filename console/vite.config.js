import { resolve } from 'node:path';
import { defineConfig } from 'vite';

export default defineConfig({
  resolve: {
    alias: [{ find: /^#(client|domain)\/(.*)\.js$/, replacement: resolve(import.meta.dirname, '../libs/$1/$2.ts') }],
  },
  build: {
    outDir: '../dist/console',
    emptyOutDir: true,
    // The content security policy allows no `data:` fonts.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 800,
    // "use client" means nothing where all is client.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
  server: { proxy: { '/v1': `http://127.0.0.1:${process.env.MALOTE_PORT ?? 8080}` } },
});
