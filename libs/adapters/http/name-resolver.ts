import dns from 'node:dns';
import { isIP } from 'node:net';
import { promisify } from 'node:util';
import { LRUCache } from 'lru-cache';

export type Lookup = (hostname: string) => Promise<string[]>;

const FRESH_MS = 5_000;
const PATIENCE_MS = 100;
const LOOKUP_THREADS = 2;

const askSystem: Lookup = async (hostname) =>
  (await promisify(dns.lookup)(hostname, { all: true })).map(({ address }) => address);

const askNameServers: Lookup = (hostname) =>
  dns.promises.resolve4(hostname).catch(() => dns.promises.resolve6(hostname));

/**
 * Only the system's resolver knows the hosts file and the search domains, but it runs on two of libuv's threads, and
 * two names that hang take both. So a name never has more than one lookup under way, and when that is slow, the last
 * answer is used. A new name that may be stuck behind others goes to the name servers directly, which needs no thread.
 */
export class NameResolver {
  private readonly known = new LRUCache<string, { addresses: string[]; atMs: number }>({ max: 10_000 });
  private readonly underWay = new Map<string, Promise<string[]>>();

  constructor(
    private readonly system = askSystem,
    private readonly nameServers = askNameServers,
  ) {}

  async resolve(hostname: string): Promise<string[]> {
    if (isIP(hostname)) return [hostname];
    const known = this.known.get(hostname);
    if (known && Date.now() - known.atMs < FRESH_MS) return known.addresses;
    return this.underWay.get(hostname) ?? this.lookUp(hostname, known?.addresses);
  }

  private lookUp(hostname: string, lastAnswer?: string[]): Promise<string[]> {
    const answer = new Promise<string[]>((resolve, reject) => {
      const impatience = setTimeout(() => {
        if (lastAnswer) resolve(lastAnswer);
        // Their "no such name" is not the last word: the name may be in the hosts file.
        else if (this.underWay.size > LOOKUP_THREADS) this.nameServers(hostname).then(resolve, () => {});
      }, PATIENCE_MS);
      void this.system(hostname)
        .then(
          (addresses) => {
            this.known.set(hostname, { addresses, atMs: Date.now() });
            resolve(addresses);
          },
          (error: Error) => {
            this.known.delete(hostname);
            reject(error);
          },
        )
        .finally(() => {
          clearTimeout(impatience);
          this.underWay.delete(hostname);
        });
    });
    this.underWay.set(hostname, answer);
    return answer;
  }
}
