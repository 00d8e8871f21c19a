import { Select, type SelectProps } from '@mantine/core';
import { useState } from 'react';
import { nameOf, useAllEndpoints } from './all-endpoints.js';

interface Props extends Omit<SelectProps, 'onChange'> {
  value?: string;
  onChange: (value?: string) => void;
  /** Otherwise a part of a URL may be typed too. */
  onlyIds?: boolean;
}

export function EndpointFilter({ value, onChange, onlyIds, ...props }: Props) {
  const [typed, setTyped] = useState('');
  const known = (useAllEndpoints().data ?? []).map((endpoint) => ({ value: endpoint.id, label: nameOf(endpoint) }));
  const isKnown = (text: string) => known.some((option) => option.value === text || option.label === text);
  const texts = [...new Set([value, onlyIds ? '' : typed.trim()])].filter(
    (text): text is string => !!text && !isKnown(text),
  );
  return (
    <Select
      searchable
      clearable
      selectFirstOptionOnChange
      limit={50}
      placeholder="Any endpoint"
      nothingFoundMessage="No such endpoint"
      clearButtonProps={{ 'aria-label': 'Clear the endpoint', 'aria-hidden': false, tabIndex: 0 }}
      {...props}
      data={[...known, ...texts]}
      value={value ?? null}
      onChange={(chosen) => onChange(chosen ?? undefined)}
      onSearchChange={setTyped}
      renderOption={({ option }) => (texts.includes(option.value) ? `URL contains “${option.value}”` : option.label)}
    />
  );
}
