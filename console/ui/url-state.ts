import { useSearchParams } from 'react-router';

export type Values<Name extends string> = Partial<Record<Name, string>>;

/** The named parameters of the page's address. A change is a step in the history, and goes back to the first page. */
export function useUrlState<Name extends string>(names: readonly Name[]) {
  const [params, setParams] = useSearchParams();
  const values = Object.fromEntries([...params].filter(([name, value]) => value && names.includes(name as Name)));

  function change(changes: Values<Name>): void {
    const next = Object.entries<string | undefined>({ ...Object.fromEntries(params), cursor: undefined, ...changes });
    setParams(next.filter((entry): entry is [string, string] => Boolean(entry[1])));
  }
  return [values as Values<Name>, change] as const;
}
