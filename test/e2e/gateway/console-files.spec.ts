import { useConsole } from '../../support/console.js';
import { expectRefusal } from './refusals.js';

const harness = useConsole();
const browse = (path: string) => harness.malote.admin.withKey(undefined).get(path, { accept: 'text/html' });

it.each(['/', '/events/wbh_1', '/event-types/order.paid'])(
  'serves the console at %s, allowed no other host',
  async (path) => {
    const { status, text, headers } = await browse(path);
    expect([status, text]).toEqual([200, expect.stringContaining('<div id="root">')]);
    expect(headers['content-security-policy']).toContain("default-src 'none'");
    expect(headers['content-security-policy']).not.toMatch(/unsafe|\*|https?:/);
  },
);

it.each(['/v1/nothing', '/assets/gone.js'])('does not answer %s with the console', async (path) => {
  expectRefusal(await browse(path), 'notFound');
});
