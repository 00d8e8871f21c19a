import { Checkbox, NativeSelect, Textarea, TextInput } from '@mantine/core';
import type { Draft } from './draft.js';
import type { Field } from './fields.js';

interface InputProps {
  field: Field;
  value: string;
  error?: string;
  onChange: (text: string) => void;
}

function FieldInput({ field, value, error, onChange }: InputProps) {
  const { path, codec, choices, isMultiline, ...notes } = field;
  if (codec === 'flag') {
    const change = (isOn: boolean) => onChange(isOn ? 'on' : '');
    return (
      <Checkbox
        {...notes}
        className="whole-row"
        error={error}
        checked={value !== ''}
        onChange={({ target }) => change(target.checked)}
      />
    );
  }
  const props = {
    ...notes,
    name: path,
    value,
    error,
    autoComplete: 'off',
    spellCheck: false,
    className: isMultiline || notes.description || ['name', 'endpoint'].includes(path) ? 'whole-row' : undefined,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  if (choices) return <NativeSelect {...props} data={[{ value: '', label: 'Default' }, ...choices]} />;
  return isMultiline ? (
    <Textarea {...props} rows={4} resize="vertical" classNames={{ input: 'mono' }} />
  ) : (
    <TextInput {...props} />
  );
}

export interface Editing {
  draft: Draft;
  errors: Record<string, string>;
  onChange: (path: string, text: string) => void;
}

export function FieldInputs({ fields, draft, errors, onChange }: Editing & { fields: Field[] }) {
  return (
    <div className="columns">
      {fields.map((field) => (
        <FieldInput
          key={field.path}
          field={field}
          value={draft[field.path] ?? ''}
          error={errors[field.path]}
          onChange={(text) => onChange(field.path, text)}
        />
      ))}
    </div>
  );
}
