import { randomBytes } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SetupError } from '#runtime/config.js';
import { FolderLock } from './folder-lock.js';
import { ignoreMissing } from './processes.js';

const FORMAT_VERSION = '1';

/** Where `malote dev` keeps its keys and its servers' data. Its files are for their owner alone. */
export class DataFolder {
  constructor(readonly dir: string) {}

  /** Makes the folder if need be, and takes it for this process. */
  async claim(): Promise<FolderLock> {
    try {
      const isNew = await mkdir(this.dir, { recursive: true, mode: 0o700 });
      if (isNew) await this.write('.gitignore', '*');
      const lock = await FolderLock.take(this.dir);
      const format = await this.keep('format', FORMAT_VERSION);
      if (format === FORMAT_VERSION) return lock;
      throw new SetupError(
        `${this.dir} is in format ${format}, and this release reads format ${FORMAT_VERSION}. ` +
          'Upgrade Malote, or name another folder in MALOTE_DATA_DIR.',
      );
    } catch (error) {
      if (error instanceof SetupError) throw error;
      throw new SetupError(`Cannot use ${this.dir} as the data folder (MALOTE_DATA_DIR): ${(error as Error).message}`);
    }
  }

  pathOf(name: string): string {
    return join(this.dir, name);
  }

  async read(name: string): Promise<string | undefined> {
    return (await readFile(this.pathOf(name), 'utf8').catch(ignoreMissing))?.trim();
  }

  /** Whole and on disk before it counts: data sealed with a key that a power cut took would be lost. */
  async write(name: string, text: string): Promise<void> {
    const draft = this.pathOf(`${name}.draft`);
    await writeFile(draft, `${text}\n`, { mode: 0o600, flush: true });
    await rename(draft, this.pathOf(name));
  }

  /** Made at the first call, and the same ever after. */
  secret(name: string, encoding: 'hex' | 'base64'): Promise<string> {
    return this.keep(name, randomBytes(32).toString(encoding));
  }

  private async keep(name: string, initial: string): Promise<string> {
    const kept = await this.read(name);
    if (kept === undefined) await this.write(name, initial);
    return kept ?? initial;
  }
}
