import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';

const CREDENTIALS = 'malote:p@ss';

/** A CONNECT proxy that wants a password, records each tunnel, and reaches 127.0.0.1 alone. */
export async function startProxy() {
  const tunnels: string[] = [];
  const clients: Duplex[] = [];
  const server = createServer().on('connect', ({ url = '', headers }, client) => {
    clients.push(client.on('error', () => {}));
    if (headers['proxy-authorization'] !== `Basic ${btoa(CREDENTIALS)}`) return client.end('HTTP/1.1 407 No\r\n\r\n');
    tunnels.push(url);
    const [host, port] = url.split(':');
    if (host !== '127.0.0.1') return client.end('HTTP/1.1 403 No\r\n\r\n');
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(client, connect(Number(port), host), client, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://${CREDENTIALS.replace('@', '%40')}@127.0.0.1:${(server.address() as AddressInfo).port}`,
    tunnels,
    async close() {
      for (const client of clients) client.destroy();
      await once(server.close(), 'close');
    },
  };
}
