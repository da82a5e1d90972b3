// Settles, once for a command, how everything that it runs is confined.
import type { Project } from '../../config/project.ts';
import { userSetting } from '../../config/user-settings.ts';
import { HealError } from '../../system/errors.ts';
import { statIfPresent } from '../../system/files.ts';
import type { Repository } from '../../system/repository.ts';
import { type Services, findServices } from '../services/find.ts';
import { landlock, seatbelt, unconfined } from './copy-ways.ts';
import { overlay } from './overlay.ts';
import { probe } from './probe.ts';
import { DATABASE_SOCKETS, reachFor } from './reach.ts';
import type { SandboxTerms } from './sandbox.ts';
import { findServers, listeningPorts, serverWarning } from './servers.ts';
import { Turns } from './turns.ts';
import type { Way, WayName } from './way.ts';

const WAYS: Partial<Record<NodeJS.Platform, Way[]>> = { linux: [overlay, landlock], darwin: [seatbelt] };
/** A port from here on was picked by the system, so no other run wants it. */
const FIRST_EPHEMERAL_PORT = 32_768;

export interface ConfinementRequest {
  unconfined?: boolean | undefined;
  services?: Services | null;
  /** Hears of each server that the tests can harm. */
  warn?: (text: string) => void;
}

export interface Confinement extends SandboxTerms {
  way: WayName;
  /** The servers that the tests may use, in words. It grows when a run is seen to use another. */
  servers: string[];
}

/** Throws `no_confinement` unless a write outside the copy is seen to fail, or the user has said that it need not. */
export async function openConfinement(project: Project, request: ConfinementRequest = {}): Promise<Confinement> {
  const variables = project.config.tests.services.env;
  const services = request.services ?? (await findServices(project, false));
  const [means, reach, known] = await Promise.all([
    chooseWay(project, request.unconfined),
    reachFor(variables, services),
    findServers(project.repository.root, variables),
  ]);
  const servers = services ? ["the project's services"] : [];
  const turns = new Turns(!means.supervises || known.size > 0 || Boolean(services?.up));
  const add = (server: string): void => {
    turns.crowd();
    if (servers.includes(server)) return;
    servers.push(server);
    request.warn?.(serverWarning(server));
  };
  known.forEach(add);
  const listening = listeningPorts();
  const observe = (kind: string, what: string): void => {
    const port = Number(what);
    if (kind === 'bound' && port < FIRST_EPHEMERAL_PORT) turns.crowd();
    if (kind === 'connected' && listening.has(port)) add(known.get(port) ?? `a server on localhost:${port}`);
    if (kind === 'connected' && new RegExp(DATABASE_SOCKETS).test(what) && statIfPresent(what))
      add(`the server at ${what}`);
    if (kind === 'reached' && reach.hosts.some((host) => what.startsWith(`${host}:`))) add(`the service at ${what}`);
  };
  return { way: means.name, means, reach, turns, servers, observe };
}

export async function isUnconfinedBySetting(repository: Repository): Promise<boolean> {
  return /^(true|yes|on|1)$/i.test((await userSetting(repository, 'heal.unconfined')) ?? '');
}

async function chooseWay({ repository }: Project, isWaived = false): Promise<Way> {
  if (isWaived || (await isUnconfinedBySetting(repository))) return unconfined;
  const causes: string[] = [];
  for (const way of WAYS[process.platform] ?? []) {
    const cause = await probe(way, repository);
    if (cause === undefined) return way;
    causes.push(`  ${way.name}: ${cause}`);
  }
  throw new HealError(
    'no_confinement',
    ['heal cannot confine your tests on this machine, so a mutant could harm your files.', ...causes].join('\n'),
    'It needs macOS, or perl on Linux 5.13 or later with user namespaces or Landlock. ' +
      'On a machine that you can throw away, pass --unconfined, or run: git config heal.unconfined true',
  );
}
