// The servers on this machine that a project's tests may use. Nothing can undo a write to one of them.
import net from 'node:net';
import { parseEnv } from 'node:util';
import { readTextOrEmpty } from '../../system/files.ts';
import { listFiles } from '../../system/git.ts';
import { NEVER_WORK } from '../scratch/contents.ts';
import { addressesIn, isLoopback } from './addresses.ts';

/** `signs` match a URL's scheme, a variable's prefix, or a driver in a manifest. */
const KINDS = [
  { name: 'PostgreSQL', port: 5432, signs: /postgres|\bpg\b|psycopg|asyncpg|\bpgx\b|lib\/pq/i },
  { name: 'MySQL', port: 3306, signs: /mysql|mariadb/i },
  { name: 'MongoDB', port: 27017, signs: /mongo/i },
  { name: 'Redis', port: 6379, signs: /redis|valkey|bullmq/i },
  { name: 'Memcached', port: 11211, signs: /memcache/i },
  { name: 'RabbitMQ', port: 5672, signs: /amqp|rabbit/i },
  { name: 'Elasticsearch', port: 9200, signs: /(elastic|open)search/i },
  { name: 'SQL Server', port: 1433, signs: /mssql|sqlserver/i },
];
const MANIFEST = /(^|\/)(package\.json|pyproject\.toml|requirements[\w.-]*\.txt|Pipfile|go\.mod|Cargo\.toml|pom\.xml)$/;
const ENV_FILE = /(^|\/)\.env(\.[\w.]+)?$/;
const KNOCK_MS = 500;

/** Of the databases that the project's settings or drivers point to, those that answer now. */
export async function findServers(root: string, variables: NodeJS.Dict<string>): Promise<Map<number, string>> {
  const flags = ['--others', '--directory', '--exclude-standard', ...NEVER_WORK];
  const files = (await Promise.all(['--cached', '--ignored'].map((kind) => listFiles(root, kind, ...flags)))).flat();
  const textsOf = (pattern: RegExp): string[] =>
    files.filter((file) => pattern.test(file)).map((file) => readTextOrEmpty(root, file));
  const manifests = textsOf(MANIFEST).join('\n');
  const candidates = new Map(KINDS.filter(({ signs }) => signs.test(manifests)).map(({ port, name }) => [port, name]));
  const settings = [process.env, variables, ...textsOf(ENV_FILE).map((text) => parseEnv(text) as NodeJS.Dict<string>)];
  for (const { host, port, scheme = '' } of settings.flatMap(addressesIn)) {
    const kind = KINDS.find(({ signs }) => signs.test(scheme));
    const known = port ?? kind?.port;
    if (known && isLoopback(host) && (kind || /^(DB|DATABASE|PG)/i.test(scheme)))
      candidates.set(known, kind?.name ?? 'a database');
  }
  const answering = await Promise.all([...candidates].map(async (each) => ((await answers(each[0])) ? [each] : [])));
  return new Map(answering.flat().map(([port, name]) => [port, `${name} on localhost:${port}`]));
}

function answers(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = net.connect({ host: 'localhost', port, timeout: KNOCK_MS });
    const end = (isUp: boolean): void => {
      socket.destroy();
      resolve(isUp);
    };
    socket.once('connect', () => end(true));
    for (const event of ['error', 'timeout']) socket.once(event, () => end(false));
  });
}

/** The TCP ports that something listens on. Empty but on Linux. */
export function listeningPorts(): Set<number> {
  const tables = ['tcp', 'tcp6'].map((name) => readTextOrEmpty(`/proc/net/${name}`)).join('\n');
  return new Set([...tables.matchAll(/:([\dA-F]{4}) \S+ 0A /g)].map(([, port = '']) => parseInt(port, 16)));
}

export function serverWarning(server: string): string {
  return (
    `The tests can reach ${server}, and heal cannot undo what they write there. ` +
    "It mutates nothing that picks a server's address or runs in the suite's set-up. Point the tests at data that you can lose."
  );
}
