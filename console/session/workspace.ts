import { useMutation, useQuery, useQueryClient, type UseQueryOptions } from '@tanstack/react-query';
import { createContext, use } from 'react';
import type { CallOptions, Malote } from '#client/index.js';
import type { Scope } from '#domain/account.js';

/** One merchant's data, seen with one key. */
export interface Workspace {
  client: Malote;
  /** The sub-account that a platform is acting as. */
  account?: string;
  /** The address of a page, within the sub-account that is given or else the one being acted as. */
  pathTo: (page: string, account?: string) => string;
}

export const WorkspaceContext = createContext<Workspace | undefined>(undefined);
export const useWorkspace = (): Workspace => use(WorkspaceContext)!;

export type Read<Data> = (client: Malote, options: CallOptions) => Promise<Data>;
export type ReadOptions<Data> = Omit<UseQueryOptions<Data>, 'queryKey' | 'queryFn'>;

export function useRead<Data>(queryKey: unknown[], read: Read<Data>, options?: ReadOptions<Data>) {
  const { client } = useWorkspace();
  return useQuery({ queryKey, queryFn: ({ signal }) => read(client, { signal }), ...options });
}

/** Whatever is on screen is read again afterwards. An answer may hold a secret, so none is cached. */
export function useChange<Data, Input = void>(
  change: (client: Malote, input: Input) => Promise<Data>,
  effects: { onSuccess?: (data: Data) => void; onError?: (error: Error) => void } = {},
) {
  const { client } = useWorkspace();
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (input: Input) => change(client, input),
    onSettled: () => void queries.invalidateQueries(),
    gcTime: 0,
    ...effects,
  });
}

/** Undefined at first: no page waits for it. Asking again now and then ends the session of a key that has expired. */
export const useMe = () =>
  useRead(['me'], (client, options) => client.me(options), { staleTime: 30_000, refetchInterval: 30_000 }).data;

export const useCan = (scope: Scope): boolean | undefined => useMe()?.scopes.includes(scope);
