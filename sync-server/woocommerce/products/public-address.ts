import { BlockList, isIPv4 } from 'node:net';

function listOf(family: 'ipv4' | 'ipv6', ranges: string): BlockList {
  const list = new BlockList();
  for (const [network = '', bits] of ranges.split(' ').map((range) => range.split('/')))
    list.addSubnet(network, Number(bits), family);
  return list;
}

const RESERVED_V4 = listOf(
  'ipv4',
  '0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16 198.18.0.0/15 224.0.0.0/3',
);
const GLOBAL_V6 = listOf('ipv6', '2000::/3');
/** These wrap an IPv4 address, which may be a private one. */
const TUNNELS_V6 = listOf('ipv6', '2001::/32 2002::/16');

/** False for this machine, its network and whatever else the internet does not route. */
export function isPublicAddress(address: string): boolean {
  if (isIPv4(address)) return !RESERVED_V4.check(address, 'ipv4');
  return GLOBAL_V6.check(address, 'ipv6') && !TUNNELS_V6.check(address, 'ipv6');
}
