import { isIPv4, isIPv6 } from 'node:net';

/**
 * What a rate limit counts by. One IPv6 subscriber has a whole /64 to choose from, and some proxies add a port
 * that changes with each connection. Whatever is no address at all shares one count.
 */
export function networkOf(address: string): string {
  const host = (/^\[(.+)\](?::\d+)?$/.exec(address) ?? /^([\d.]+):\d+$/.exec(address))?.[1] ?? address;
  if (isIPv4(host)) return host;
  if (!isIPv6(host)) return 'unknown';
  const groups = groupsOf(host);
  if (groups.slice(0, 6).join(':') !== '0:0:0:0:0:ffff') return `${groups.slice(0, 4).join(':')}::/64`;
  return Buffer.from(
    groups
      .slice(6)
      .map((group) => group.padStart(4, '0'))
      .join(''),
    'hex',
  ).join('.');
}

function groupsOf(ipv6: string): string[] {
  // The URL parser gives every spelling of an address the same one.
  const canonical = new URL(`http://[${ipv6.replace(/%.*/, '')}]`).hostname.slice(1, -1);
  const [head = [], tail = []] = canonical.split('::').map((part) => part.split(':').filter(Boolean));
  return [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
}
