import { MultiSelect, TextInput, type TextInputProps } from '@mantine/core';
import { useState } from 'react';
import { sentenceCase } from './format.js';

interface FilterProps {
  value?: string;
  onChange: (value: string) => void;
}

/** Applies on Enter or on leaving the field, so that half-typed text is neither searched for nor kept in the history. */
export function TextFilter({ value = '', onChange, ...props }: FilterProps & Omit<TextInputProps, keyof FilterProps>) {
  const [typed, setTyped] = useState<string>();

  function apply() {
    if (typed !== undefined && typed.trim() !== value) onChange(typed.trim());
    setTyped(undefined);
  }
  return (
    <TextInput
      {...props}
      value={typed ?? value}
      spellCheck={false}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={apply}
      onKeyDown={({ key }) => key === 'Enter' && apply()}
    />
  );
}

export function ChoicesFilter({ label, of, value, onChange }: FilterProps & { label: string; of: readonly string[] }) {
  return (
    <MultiSelect
      label={label}
      placeholder={value ? undefined : 'Any'}
      data={of.map((choice) => ({ value: choice, label: sentenceCase(choice) }))}
      value={value?.split(',') ?? []}
      onChange={(chosen) => onChange(chosen.join())}
    />
  );
}

/** The API reads a time with no offset as UTC. */
export function TimeFilter({ label, value = '', onChange }: FilterProps & { label: string }) {
  return <TextFilter type="datetime-local" label={`${label} (UTC)`} value={asInputTime(value)} onChange={onChange} />;
}

function asInputTime(value: string): string {
  const hasZone = !/T[\d:.]+$/.test(value);
  const time = new Date(hasZone ? value : `${value}Z`);
  return Number.isNaN(time.getTime()) ? '' : time.toISOString().slice(0, 16);
}
