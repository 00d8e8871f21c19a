import type { DataFolder } from '#local/data-folder.js';
import { CREDENTIALS_FILE, type DevCredentials, readDevCredentials } from '#local/dev-credentials.js';
import type { DevStack } from '#local/dev-stack.js';
import { SetupError } from '#runtime/config.js';

type Merchant = Pick<DevCredentials, 'merchantId' | 'apiKey'>;

async function isAccepted(url: string, key: string): Promise<boolean> {
  const response = await fetch(`${url}/v1/merchants`, { headers: { selectkey: key } });
  await response.arrayBuffer();
  return response.status !== 401;
}

async function makeMerchant(url: string, adminKey: string): Promise<Merchant> {
  const response = await fetch(`${url}/v1/merchants`, {
    method: 'POST',
    headers: { selectkey: adminKey, 'content-type': 'application/json' },
    body: JSON.stringify({ name: 'Development' }),
  });
  if (!response.ok) throw new SetupError(`Cannot make the development merchant: ${await response.text()}`);
  return (await response.json()) as Merchant;
}

/** The same merchant at every start, unless its key has been revoked or the database is another. */
export async function keepDevMerchant(folder: DataFolder, stack: DevStack, url: string): Promise<DevCredentials> {
  const kept = readDevCredentials();
  const { merchantId, apiKey } =
    kept && (await isAccepted(url, kept.apiKey))
      ? kept
      : await makeMerchant(url, stack.environment.MALOTE_ADMIN_KEY!.trim());
  const credentials = { url, merchantId, apiKey, adminKey: stack.supplied.MALOTE_ADMIN_KEY };
  await folder.write(CREDENTIALS_FILE, JSON.stringify(credentials, null, 2));
  return credentials;
}
