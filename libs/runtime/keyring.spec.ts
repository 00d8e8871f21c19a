import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { CorruptRecord, NewerFormat } from '#domain/records.js';
import { Keyring } from './keyring.js';

const first = { id: 1, secret: randomBytes(32), activeFromMs: 0 };
const second = { id: 2, secret: randomBytes(32), activeFromMs: 0 };

it('opens in one process what another sealed', () => {
  const [sealer, opener] = [new Keyring([first]), new Keyring([first, second])];
  fc.assert(
    fc.property(fc.uint8Array(), fc.integer({ min: 1, max: 900 }), (bytes, copies) => {
      const plain = Buffer.concat(Array(copies).fill(bytes));
      return opener.open(sealer.seal(plain)).equals(plain);
    }),
    { seed: 5 },
  );
});

it('never seals the same text the same way', () => {
  const keyring = new Keyring([first]);
  const sealed = [keyring, keyring, new Keyring([first])].map((sealer) =>
    sealer.sealJson('marked').toString('hex', 22),
  );
  expect(new Set(sealed).size).toBe(3);
});

it('notices any altered byte', () => {
  const keyring = new Keyring([first]);
  const sealed = keyring.sealJson('marked');
  for (let at = 4; at < sealed.length; at++) {
    expect(() => keyring.open(Buffer.from(sealed).fill(sealed[at] ^ 1, at, at + 1))).toThrow(CorruptRecord);
  }
});

it('takes an unknown key for an upgrade in progress, and does not use a new key before its time', () => {
  const old = new Keyring([first]);
  expect(() => old.open(new Keyring([first, second]).sealJson(1))).toThrow(NewerFormat);
  expect(old.openJson(new Keyring([first, { ...second, activeFromMs: Date.now() + 60_000 }]).sealJson(1))).toBe(1);
});

it('keeps fingerprints through a rotation', () => {
  expect(new Keyring([second, first]).fingerprint('subject', 'u1')).toBe(
    new Keyring([first]).fingerprint('subject', 'u1'),
  );
});
