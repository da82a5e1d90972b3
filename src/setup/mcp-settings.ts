// Registers `heal mcp` in the project settings of Claude Code and Codex. All else in those files stays as it is.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse as parseToml, stringify } from 'smol-toml';
import type { Registration } from '../output/skills.ts';
import { unlessThrown } from '../system/errors.ts';
import { eolOf, readBytesIfPresent } from '../system/files.ts';
import { leadsOut, packagePath, toRepoPath } from '../system/paths.ts';
import type { Changes } from './changes.ts';
import { withProperty, withoutProperty } from './json-edits.ts';

interface Launch {
  command: string;
  args: string[];
}

interface Client {
  name: string;
  file: string;
  entryFor(launch: Launch): object;
  /** The file's servers. It throws when the text is no such file. */
  serversIn(text: string): Record<string, unknown>;
  add(text: string, entry: object): string;
  /** Gives the empty string when nothing else is left. */
  remove(text: string, entry: object): string;
}

const INSTALLED: Launch = { command: 'heal', args: ['mcp'] };
const AS_DEPENDENCY: Launch = { command: 'npx', args: ['--no-install', 'heal', 'mcp'] };

const CLAUDE_CODE: Client = {
  name: 'Claude Code',
  file: '.mcp.json',
  entryFor: (launch) => launch,
  serversIn: (text) => tableOf(tableOf(JSON.parse(text.trim() || '{}')).mcpServers ?? {}),
  add(text, heal) {
    const settings = JSON.parse(text.trim() || '{}') as object;
    if (Object.keys(settings).length === 0) return `${JSON.stringify({ mcpServers: { heal } }, null, 2)}\n`;
    return 'mcpServers' in settings
      ? withProperty(text, ['mcpServers'], 'heal', heal)
      : withProperty(text, [], 'mcpServers', { heal });
  },
  remove(text) {
    const rest = withoutProperty(text, ['mcpServers'], 'heal');
    return isDeepStrictEqual(JSON.parse(rest), { mcpServers: {} }) ? '' : rest;
  },
};

const CODEX: Client = {
  name: 'Codex',
  file: '.codex/config.toml',
  // Codex gives a call a minute, and a server few of the user's variables.
  entryFor: (launch) => ({
    ...launch,
    tool_timeout_sec: 3600,
    env_vars: ['VIRTUAL_ENV', 'CONDA_PREFIX', 'JAVA_HOME', 'GOPATH', 'CARGO_HOME', 'RUSTUP_HOME'],
  }),
  serversIn: (text) => tableOf(parseToml(text).mcp_servers ?? {}),
  add: (text, entry) => `${text}${text && eolOf(text)}${tableText(entry, text)}`,
  remove(text, entry) {
    const table = tableText(entry, text);
    return text.replace(`${eolOf(text)}${table}`, '').replace(table, '');
  },
};

/** Without `wanted`, it only says where the server is registered. */
export function registerServer(root: string, changes: Changes, wanted: boolean): Registration[] {
  const isDependency = toRepoPath(root, packagePath())?.split('/').includes('node_modules');
  return forEachClient(root, (client, { file, text, found }) => {
    if (found !== undefined) return ownEntries(client).some((own) => isSame(own, found)) ? 'current' : 'edited';
    if (!wanted) return 'absent';
    const entry = client.entryFor(isDependency ? AS_DEPENDENCY : INSTALLED);
    const added = client.add(text, entry);
    // TOML allows no addition to a table that was written inline.
    if (!unlessThrown(() => isSame(client.serversIn(added).heal, entry))) return 'unreadable';
    changes.write(file, added);
    return 'installed';
  });
}

export function unregisterServer(root: string, changes: Changes): Registration[] {
  return forEachClient(root, (client, { file, text, found }) => {
    if (found === undefined) return 'absent';
    const entry = ownEntries(client).find((own) => isSame(own, found));
    const rest = entry ? client.remove(text, entry) : text;
    if (rest === text) return 'edited';
    if (rest.trim() === '') changes.remove(file);
    else changes.write(file, rest);
    return 'removed';
  });
}

function forEachClient(
  root: string,
  act: (client: Client, settings: { file: string; text: string; found: unknown }) => Registration['state'],
): Registration[] {
  return [CLAUDE_CODE, CODEX].map((client) => {
    const [known, file] = [{ client: client.name, path: client.file }, path.join(root, client.file)];
    if (leadsOut(root, file)) return { ...known, state: 'outside' };
    // Both formats are UTF-8, and writing other bytes back would change them.
    const text = unlessThrown(() => new TextDecoder('utf-8', { fatal: true }).decode(readBytesIfPresent(file)));
    const servers = text === undefined ? undefined : unlessThrown(() => client.serversIn(text));
    if (text === undefined || !servers) return { ...known, state: 'unreadable' };
    return { ...known, state: act(client, { file, text, found: servers.heal }) };
  });
}

function ownEntries({ entryFor }: Client): object[] {
  return [INSTALLED, AS_DEPENDENCY].map(entryFor);
}

/** The parsers make objects of differing prototypes. */
function isSame(one: unknown, other: unknown): boolean {
  return isDeepStrictEqual(structuredClone(one), structuredClone(other));
}

function tableOf(value: unknown): Record<string, unknown> {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw new TypeError();
  return value as Record<string, unknown>;
}

function tableText(entry: object, beside: string): string {
  return `[mcp_servers.heal]\n${stringify(entry).trim()}\n`.replaceAll('\n', eolOf(beside));
}
