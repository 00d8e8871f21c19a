import { useNavigate, useParams } from 'react-router';
import type { EndpointChanges, NewEndpoint } from '#client/index.js';
import { useChange, useRead, useWorkspace } from '../../session/workspace.js';
import { Page } from '../../ui/page.js';
import { announce, Loaded } from '../../ui/states.js';
import { nameOf } from '../all-endpoints.js';
import { SecretDialog } from '../endpoint-dialogs.js';
import { kindOf } from '../kinds.js';
import { withoutBlanks } from './draft.js';
import { EndpointForm } from './endpoint-form.js';

function useOpenEndpoint(): (id: string) => void {
  const navigate = useNavigate();
  const { pathTo } = useWorkspace();
  return (id) => void navigate(pathTo(`/endpoints/${id}`), { replace: true });
}

function NewEndpointPage() {
  const open = useOpenEndpoint();
  const { data: created, mutateAsync } = useChange(
    (client, settings: object) => client.endpoints.create(settings as NewEndpoint),
    {
      onSuccess({ id, kind, secret }) {
        if (!secret) announce('An endpoint with this external id already exists, and was left as it is.');
        if (!secret || !kindOf(kind).isSigned) open(id);
      },
    },
  );
  return (
    <Page title="New endpoint" parent={{ to: '/endpoints', label: 'Endpoints' }}>
      <EndpointForm save={(settings) => mutateAsync(withoutBlanks(settings))} />
      {created?.secret && kindOf(created.kind).isSigned && (
        <SecretDialog secret={created.secret} onClose={() => open(created.id)} />
      )}
    </Page>
  );
}

function EditEndpointPage({ id }: { id: string }) {
  const open = useOpenEndpoint();
  // The form must start from the settings as they are now, and never from a cached copy.
  const query = useRead(['endpoint to edit', id], (client, options) => client.endpoints.get(id, options), {
    gcTime: 0,
  });
  const update = useChange((client, changes: EndpointChanges) => client.endpoints.update(id, changes), {
    onSuccess() {
      announce('The settings were saved.');
      open(id);
    },
  });
  return (
    <Page
      title="Edit endpoint"
      parent={{ to: `/endpoints/${id}`, label: query.data ? nameOf(query.data) : 'Endpoint' }}
    >
      <Loaded query={query}>{(endpoint) => <EndpointForm endpoint={endpoint} save={update.mutateAsync} />}</Loaded>
    </Page>
  );
}

export function EndpointFormPage() {
  const { id } = useParams();
  return id ? <EditEndpointPage id={id} /> : <NewEndpointPage />;
}
