import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createSecretKey,
  type KeyObject,
  randomBytes,
} from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { compressSync, uncompressSync } from 'snappy';
import { CorruptRecord, NewerFormat } from '#domain/records.js';

export interface DataKey {
  id: number;
  secret: Buffer;
  /** Until then it only opens, so that every process knows it before anything is sealed with it. */
  activeFromMs: number;
}

// Sealed bytes are: format version (1), compressed or not (1), key id (2), salt (12), counter (6), ciphertext, tag.
// The salt gives each process a subkey of its own, so a counter can be the nonce and no volume wears a key out.
const FORMAT_VERSION = 1;
const [KEY_ID_AT, SALT_AT, NONCE_AT, COUNTER_AT, CIPHERTEXT_AT] = [2, 4, 10, 16, 22];
const TAG_BYTES = 16;
const COMPRESS_FROM_BYTES = 2048;
// A native library's own buffer is freed only by a full collection, which costs more than the compression does.
const COPIED = { copyOutputData: true };

/** Seals and opens with AES-256-GCM. */
export class Keyring {
  private readonly keys: DataKey[];
  private readonly subkeys = new LRUCache<string, KeyObject>({ max: 4096 });
  private readonly salt = randomBytes(COUNTER_AT - SALT_AT);
  private sealedCount = 0;

  constructor(keys: DataKey[]) {
    this.keys = keys.toSorted((a, b) => a.id - b.id);
  }

  seal(plain: Buffer): Buffer {
    const compressed = plain.length >= COMPRESS_FROM_BYTES ? compressSync(plain, COPIED) : plain;
    const content = compressed.length < plain.length ? compressed : plain;
    const nowMs = Date.now();
    const key = this.keys.findLast(({ activeFromMs }) => activeFromMs <= nowMs) ?? this.keys[0]!;

    const sealed = Buffer.allocUnsafe(CIPHERTEXT_AT + content.length + TAG_BYTES);
    sealed[0] = FORMAT_VERSION;
    sealed[1] = content === plain ? 0 : 1;
    sealed.writeUInt16BE(key.id, KEY_ID_AT);
    sealed.set(this.salt, SALT_AT);
    sealed.writeUIntBE(this.sealedCount++, COUNTER_AT, CIPHERTEXT_AT - COUNTER_AT);
    const cipher = createCipheriv('aes-256-gcm', this.subkeyOf(sealed), sealed.subarray(NONCE_AT, CIPHERTEXT_AT));
    sealed.set(cipher.update(content), CIPHERTEXT_AT);
    cipher.final();
    sealed.set(cipher.getAuthTag(), sealed.length - TAG_BYTES);
    return sealed;
  }

  open(sealed: Buffer): Buffer {
    this.assertCanOpen(sealed);
    const decipher = createDecipheriv('aes-256-gcm', this.subkeyOf(sealed), sealed.subarray(NONCE_AT, CIPHERTEXT_AT));
    decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
    const content = decipher.update(sealed.subarray(CIPHERTEXT_AT, -TAG_BYTES));
    try {
      decipher.final();
      return sealed[1] ? (uncompressSync(content, COPIED) as Buffer) : content;
    } catch {
      throw new CorruptRecord('its sealed bytes were altered');
    }
  }

  sealJson(value: unknown): Buffer {
    return this.seal(Buffer.from(JSON.stringify(value)));
  }

  openJson<T>(sealed: Buffer): T {
    return JSON.parse(this.open(sealed).toString()) as T;
  }

  assertCanOpen(sealed: Buffer): void {
    if (sealed.length < CIPHERTEXT_AT + TAG_BYTES || sealed[0] === 0)
      throw new CorruptRecord('it holds no sealed bytes');
    if (sealed[0]! > FORMAT_VERSION) throw new NewerFormat(`sealing format ${sealed[0]} is newer than this release`);
    this.keyOf(sealed);
  }

  /** A keyed hash that is the same in every process and through rotations: for finding a text without storing it. */
  fingerprint(purpose: string, text: string): string {
    return createHmac('sha256', this.keys[0]!.secret)
      .update(`fingerprint:${purpose}:${text}`)
      .digest('hex')
      .slice(0, 32);
  }

  private keyOf(sealed: Buffer): DataKey {
    const id = sealed.readUInt16BE(KEY_ID_AT);
    const key = this.keys.find((candidate) => candidate.id === id);
    if (!key) throw new NewerFormat(`data key ${id} is not known to this process`);
    return key;
  }

  private subkeyOf(sealed: Buffer): KeyObject {
    const name = sealed.toString('hex', KEY_ID_AT, COUNTER_AT);
    let subkey = this.subkeys.get(name);
    if (!subkey) {
      subkey = createSecretKey(createHmac('sha256', this.keyOf(sealed).secret).update(`subkey:${name}`).digest());
      this.subkeys.set(name, subkey);
    }
    return subkey;
  }
}
