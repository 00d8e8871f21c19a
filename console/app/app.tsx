import { Notifications } from '@mantine/notifications';
import { BrowserRouter, Route, Routes } from 'react-router';
import { useSession } from '../session/session.js';
import { SignIn } from '../session/sign-in.js';
import { WorkspaceProvider } from '../session/workspace-provider.js';
import { Shell } from './shell.js';
import { Theme } from './theme.js';

export function App() {
  const session = useSession();
  const workspace = (
    <WorkspaceProvider session={session}>
      <Shell />
    </WorkspaceProvider>
  );
  return (
    <Theme>
      <Notifications />
      <BrowserRouter>
        {session.key ? (
          <Routes>
            <Route path="accounts/:account/*" element={workspace} />
            <Route path="*" element={workspace} />
          </Routes>
        ) : (
          <SignIn notice={session.notice} />
        )}
      </BrowserRouter>
    </Theme>
  );
}
