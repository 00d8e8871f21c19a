import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Env, MAIN, plainEnv } from './cli.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const FENCED = /^```(\w+) (run|output|file=\S+)\n(.*?)^```$/gms;
const EXAMPLE_ORIGIN = /https:\/\/[\w.-]+\.example\b/g;

/**
 * The examples of one page of the manual, marked by a word after a fence's language:
 *
 * - `sh run`: the page's blocks run in order, as one script that stops at the first failure.
 * - `js run`: the page's blocks run in order, as one module.
 * - `js file=NAME`, in any language: saved under that name before anything runs.
 * - `text output`: each line must be among what was printed. `…` stands for any text.
 *
 * Every `https://NAME.example` in them leads to the test's own receiver.
 */
export class ManualPage {
  private readonly blocks;

  constructor(readonly path: string) {
    const matches = readFileSync(join(ROOT, path), 'utf8').matchAll(FENCED);
    this.blocks = [...matches].map(([, language, mark, text]) => ({ language, mark, text }));
  }

  static withExamples(): ManualPage[] {
    const paths = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)];
    const pages = paths.filter((path) => path.endsWith('.md') && existsSync(join(ROOT, path)));
    return pages.map((path) => new ManualPage(path)).filter(({ blocks }) => blocks.length > 0);
  }

  get expectedLines(): RegExp[] {
    const lines = this.blocks.flatMap(({ mark, text }) => (mark === 'output' ? text.trimEnd().split('\n') : []));
    return lines.map((line) => new RegExp(line.replace(/[^\w\s…]/g, '[\\$&]').replaceAll('…', '.*')));
  }

  /** A folder like a user's, with the page's files. */
  saveFiles(): string {
    const dir = projectWithMalote();
    for (const { mark, text } of this.blocks)
      if (mark.startsWith('file=')) writeFileSync(join(dir, mark.slice(5)), text);
    return dir;
  }

  async run(env: Env, receiverUrl: string): Promise<{ code: number; output: string }> {
    const dir = this.saveFiles();
    const runnable = this.blocks.filter(({ mark }) => mark === 'run');
    const unknown = runnable.find(({ language }) => !['sh', 'js'].includes(language));
    if (unknown) throw new Error(`${this.path} marks a block of ${unknown.language}; only sh and js can run`);
    const [script, module] = ['sh', 'js'].map((wanted) =>
      runnable
        .flatMap(({ language, text }) => (language === wanted ? text : []))
        .join('\n')
        .replace(EXAMPLE_ORIGIN, receiverUrl),
    );
    writeFileSync(join(dir, 'examples.mjs'), module);
    // By itself, curl calls a 404 a success.
    writeFileSync(join(dir, '.curlrc'), 'fail-with-body\nsilent\nshow-error\nwrite-out = "\\n"\n');

    const PATH = join(dir, 'node_modules/.bin') + delimiter + process.env.PATH;
    const child = spawn('bash', ['-euo', 'pipefail', '-c', `exec 2>&1\n${script}\nnode examples.mjs`], {
      cwd: dir,
      env: { ...plainEnv(), ...env, PATH, CURL_HOME: dir },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    let output = '';
    child.stdout.setEncoding('utf8').on('data', (text) => (output += text));
    const [code] = await once(child, 'close');
    return { code, output };
  }
}

/** A new folder in which the package and its command are installed. */
export function projectWithMalote(): string {
  const dir = mkdtempSync(join(process.env.TEST_DIR!, 'project-'));
  mkdirSync(join(dir, 'node_modules/.bin'), { recursive: true });
  symlinkSync(ROOT, join(dir, 'node_modules/malote'));
  symlinkSync(MAIN, join(dir, 'node_modules/.bin/malote'));
  return dir;
}
