import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import '@mantine/core/styles.css';
import '@mantine/charts/styles.css';
import '@mantine/notifications/styles.css';
import './app/console.css';

import { createRoot } from 'react-dom/client';
import { App } from './app/app.js';
import { takeLinkToken } from './session/session.js';

takeLinkToken();
// A link opened in a tab that already shows the console changes only the fragment.
addEventListener('hashchange', takeLinkToken);

createRoot(document.getElementById('root')!).render(<App />);
