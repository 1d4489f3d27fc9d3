import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

/**
 * What a rate limit counts by. One IPv6 subscriber has a whole /64 to choose from, and some proxies add a port
 * that changes with each connection. Whatever is no address at all shares one count.
 */
export function networkOf(address: string): string {
  const host = (/^\[(.+)\](?::\d+)?$/.exec(address) ?? /^([\d.]+):\d+$/.exec(address))?.[1] ?? address;
  if (!isIP(host)) return 'unknown';
  const ip = ipaddr.process(host.replace(/%.*/, ''));
  return ip.kind() === 'ipv4' ? ip.toString() : `${ip.toNormalizedString().split(':', 4).join(':')}::/64`;
}
