import { MutationCache, QueryCache, QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useParams } from 'react-router';
import { clientFor, isRefusal } from './client.js';
import { endRefusedSession, type Session } from './session.js';
import { type Workspace, WorkspaceContext } from './workspace.js';

interface Props {
  session: Session;
  children: ReactNode;
}

function queriesFor(session: Session): QueryClient {
  const onError = (error: Error) => isRefusal(error, 'unauthorized') && endRefusedSession(session);
  return new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
    // A gateway on loopback answers even when the browser thinks that it is offline.
    defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
  });
}

function OneWorkspace({ session, account, children }: Props & { account?: string }) {
  const [queries] = useState(() => queriesFor(session));
  const [workspace] = useState<Workspace>(() => ({
    client: clientFor(session.key!, account && encodeURIComponent(account)),
    account,
    pathTo: (page, within = account) =>
      within && !page.startsWith('/accounts/')
        ? `/accounts/${encodeURIComponent(within)}${page}`.replace(/\/$/, '')
        : page,
  }));
  return (
    <QueryClientProvider client={queries}>
      <WorkspaceContext value={workspace}>{children}</WorkspaceContext>
    </QueryClientProvider>
  );
}

/** Each key and account gets a cache of its own, so that one merchant's rows never show under another's name. */
export function WorkspaceProvider(props: Props) {
  const { account } = useParams();
  return <OneWorkspace key={`${props.session.key} ${account}`} account={account} {...props} />;
}
