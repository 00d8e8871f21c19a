/** How one setting is written in a text field, and read back. A blank field is never read: it means the default. */
export interface Codec {
  show(value: unknown): string;
  /** Throws what to tell the user. */
  read(text: string): unknown;
}

function readNumber(text: string): number {
  if (!/^\d*\.?\d+$/.test(text)) throw new Error(`“${text}” is not a number such as 5 or 0.5`);
  return Number(text);
}

/** A blank list is the default one, so the empty list needs a word. */
const listOf = (readItem: (text: string) => unknown): Codec => ({
  show: (items: unknown[]) => items.join(', ') || 'none',
  read: (text) =>
    /^none$/i.test(text)
      ? []
      : text
          .split(/[\s,;]+/)
          .filter(Boolean)
          .map(readItem),
});

function readPair(line: string): [string, string] {
  const [, name, value] = /^([^:]+?)\s*:\s*(.*)$/.exec(line) ?? [];
  if (name === undefined || value === undefined) throw new Error(`“${line}” is not written as name: value`);
  return [name, value];
}

export const CODECS = {
  text: { show: String, read: String },
  number: { show: String, read: readNumber },
  flag: { show: (isOn) => (isOn ? 'on' : ''), read: () => true },
  words: listOf(String),
  numbers: listOf(readNumber),
  json: { show: (value) => JSON.stringify(value, null, 2), read: (text): unknown => JSON.parse(text) },
  pairs: {
    show: (pairs: Record<string, string>) =>
      Object.entries(pairs)
        .map((pair) => pair.join(': '))
        .join('\n'),
    read: (text) => Object.fromEntries(text.split(/\s*\n\s*/).map(readPair)),
  },
} satisfies Record<string, Codec>;
