import { kindOf } from '../kinds.js';
import { CODECS } from './codecs.js';
import { EVENTS, type Field, NAME, SECTIONS } from './fields.js';

/** The text of each field, by its path. */
export type Draft = Record<string, string>;
type Settings = Record<string, unknown>;

export const fieldsOf = (kind: string): Field[] => [
  NAME,
  ...kindOf(kind).fields,
  EVENTS,
  ...SECTIONS.flatMap(({ fields }) => fields),
];

export function draftOf(settings: object, fields: Field[]): Draft {
  const entries = fields.map(({ path, codec = 'text' }) => {
    const value = path.split('.').reduce<unknown>((within, name) => (within as Settings | null)?.[name], settings);
    return [path, value == null ? '' : CODECS[codec].show(value as never)] as const;
  });
  return Object.fromEntries(entries);
}

/** The settings as a PATCH takes them: null clears a blank setting, or a group that is all blank. */
export function readDraft(draft: Draft, fields: Field[]) {
  const settings: Settings = {};
  const errors: Record<string, string> = {};
  for (const { path, codec = 'text' } of fields) {
    const [name, inner] = path.split('.') as [string, string?];
    const text = draft[path]?.trim();
    try {
      const value = text ? CODECS[codec].read(text) : null;
      if (!inner) settings[name] = value;
      else if (text || name === 'config') settings[name] = { ...(settings[name] as Settings), [inner]: value };
      else settings[name] ??= null;
    } catch (error) {
      errors[path] = (error as Error).message;
    }
  }
  return { settings, errors };
}

/** For a new endpoint, which has nothing to clear. */
export const withoutBlanks = (settings: Settings): Settings =>
  Object.fromEntries(
    Object.entries(settings)
      .filter(([, value]) => value !== null)
      .map(([name, value]) => [name, name === 'config' ? withoutBlanks(value as Settings) : value]),
  );

/** The labels of the fields that differ. */
export function changesBetween(before: { kind: string }, after: { kind: string }): string[] {
  const switches: Field[] = ['Kind', 'Enabled', 'Paused'].map((label) => ({ path: label.toLowerCase(), label }));
  const fields = [...switches, ...fieldsOf(after.kind)];
  const [was, is] = [draftOf(before, fields), draftOf(after, fields)];
  return fields.filter(({ path }) => was[path] !== is[path]).map(({ label }) => label);
}
