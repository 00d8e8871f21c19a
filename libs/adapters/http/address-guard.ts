import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR('2000::/3');
const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96');

/** The name of the range, or nothing for a public address. */
function specialRangeOf(address: Address): string | undefined {
  // An IPv6-only network reaches every IPv4 host through this prefix, so what counts is the address inside.
  if (address instanceof ipaddr.IPv6 && address.match(NAT64)) {
    return specialRangeOf(ipaddr.fromByteArray(address.toByteArray().slice(-4)));
  }
  const range = address.range();
  if (range !== 'unicast') return range;
  return address instanceof ipaddr.IPv6 && !address.match(GLOBAL_UNICAST) ? 'reserved' : undefined;
}

/** Keeps merchants' URLs away from the operator's own network. */
export class AddressGuard {
  private readonly allowed: [Address, number][];

  constructor(allowNetworks: string[]) {
    this.allowed = allowNetworks.map((network) => ipaddr.parseCIDR(network));
  }

  /** Why nothing may be sent to this IP address, or nothing if it may. */
  objection(ip: string, isTls: boolean): string | undefined {
    const address = ipaddr.process(ip);
    if (this.allowed.some((network) => network[0].kind() === address.kind() && address.match(network))) return;
    const range = specialRangeOf(address);
    if (range) return `the address is not public (${range}) and not in MALOTE_ALLOW_NETWORKS`;
    return isTls ? undefined : PLAIN_HTTP_OBJECTION;
  }
}

export const PLAIN_HTTP_OBJECTION = 'plain http is allowed only inside MALOTE_ALLOW_NETWORKS; use https';
