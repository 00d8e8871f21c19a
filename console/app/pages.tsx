import { Button } from '@mantine/core';
import { Compass } from 'lucide-react';
import { Route, Routes } from 'react-router';
import { DeadLettersPage } from '../dispatches/dead-letters-page.js';
import { EndpointPage } from '../endpoints/endpoint-page.js';
import { EndpointsPage } from '../endpoints/endpoints-page.js';
import { EndpointFormPage } from '../endpoints/form/endpoint-form-page.js';
import { EventPage } from '../events/event-page.js';
import { EventsPage } from '../events/events-page.js';
import { OverviewPage } from '../overview/overview-page.js';
import { ReplaysPage } from '../replays/replays-page.js';
import { Link } from '../session/link.js';
import { SubAccountsPage } from '../sub-accounts/sub-accounts-page.js';
import { Page } from '../ui/page.js';
import { Empty } from '../ui/states.js';

const NotFoundPage = () => (
  <Page title="Page not found">
    <Empty icon={Compass} title="There is nothing at this address">
      <Button component={Link} to="/" variant="default" mt="xs">
        Go to the overview
      </Button>
    </Empty>
  </Page>
);

export const Pages = () => (
  <Routes>
    <Route index element={<OverviewPage />} />
    <Route path="events" element={<EventsPage />} />
    <Route path="events/:id" element={<EventPage />} />
    <Route path="dead-letters" element={<DeadLettersPage />} />
    <Route path="replays" element={<ReplaysPage />} />
    <Route path="endpoints" element={<EndpointsPage />} />
    <Route path="endpoints/new" element={<EndpointFormPage />} />
    <Route path="endpoints/:id" element={<EndpointPage />} />
    <Route path="endpoints/:id/edit" element={<EndpointFormPage />} />
    <Route path="sub-accounts" element={<SubAccountsPage />} />
    <Route path="*" element={<NotFoundPage />} />
  </Routes>
);
