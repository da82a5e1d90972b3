import { lookup } from 'node:dns/promises';
import net from 'node:net';
import { escapeRegExp } from '../../system/wording.ts';
import type { Services } from '../services/find.ts';
import { addressesIn, isLoopback } from './addresses.ts';
import type { Reach } from './way.ts';

export const DATABASE_SOCKETS = '(PGSQL|mysql|maria|mongo|redis|valkey|memcached)[^/]*$';
/** The C library asks these for the names of users, and logs to them. */
const SYSTEM_SOCKETS = '^(/run/(nscd|systemd/(userdb|journal))/|/var/lib/sss/|/dev/log$)';
const CONTAINER_SOCKETS = '(docker|podman)[^/]*[.]sock$';
const DNS_PORT = 53;

/** `variables` are those of `tests.services.env`. A service is configured by being named there. */
export async function reachFor(variables: Record<string, string>, services: Services | null): Promise<Reach> {
  const names = addressesIn(variables).flatMap(({ host }) => (isLoopback(host) ? [] : host));
  const found = await Promise.all(names.map((name) => lookup(name, { all: true }).catch(() => [])));
  const proxies = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => /^(https?|all)_proxy$/i.test(name)),
  );
  const paths = Object.values(variables).flatMap((value) => /(?<=^|[=:]|:\/\/)(\/[\w.-]+){2,}/.exec(value)?.[0] ?? []);
  return {
    hosts: found.flat().map(({ address }) => inFull(address)),
    closedPorts: [
      ...addressesIn(proxies).flatMap(({ host, port }) => (isLoopback(host) && port) || []),
      ...(names.some((name) => !net.isIP(name)) ? [] : [DNS_PORT]),
    ],
    sockets: [
      DATABASE_SOCKETS,
      SYSTEM_SOCKETS,
      ...(services?.source === 'testcontainers' ? [CONTAINER_SOCKETS] : []),
      ...paths.map((each) => `^${escapeRegExp(each)}(/|$)`),
    ],
  };
}

/** As the launcher writes an address: IPv6 with all of its groups. */
function inFull(address: string): string {
  const [before = [], after] = address.split('::').map((part) => part.split(':').filter(Boolean));
  return after
    ? [...before, ...Array<string>(8 - before.length - after.length).fill('0'), ...after].join(':')
    : address;
}
