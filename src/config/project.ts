import fs from 'node:fs';
import path from 'node:path';
import { statIfPresent } from '../system/files.ts';
import { type Repository, findRepository } from '../system/repository.ts';
import { RUST_CONFIG_FILE, adaptRustConfig } from './rust-config.ts';
import { type Config, configSchema } from './schema.ts';
import { type TomlFile, readToml, tomlFault, validateToml } from './toml.ts';

export const CONFIG_FILE = 'heal.toml';

/** A repository and its settings: what every command starts from. */
export interface Project {
  repository: Repository;
  config: Config;
  /** What the user should hear about their configuration. */
  notices: string[];
}

export function openProject(folder: string): Project {
  const repository = findRepository(folder);
  const { file, notices } = findSettings(repository.root);
  const config = validateToml(file, configSchema);
  checkFloors(file, config);
  return { repository, config, notices: [...notices, ...missingWorkspaces(repository.root, config)] };
}

function findSettings(root: string): { file: TomlFile; notices: string[] } {
  const own = readToml(root, CONFIG_FILE);
  if (own) return { file: own, notices: [] };
  const inherited = readToml(root, RUST_CONFIG_FILE);
  if (inherited) {
    const { settings, passedOver } = adaptRustConfig(inherited.data);
    const notice = `Using ${RUST_CONFIG_FILE}, apart from its keys for jobs that this heal does not do: ${passedOver.join(', ')}.`;
    return { file: { ...inherited, data: settings }, notices: passedOver.length > 0 ? [notice] : [] };
  }
  const misnamed = fs.readdirSync(root).find((name) => /^\.?heal\.toml(\.txt)?$/i.test(name));
  const notices = misnamed ? [`${misnamed} is not read. Rename it to ${CONFIG_FILE}.`] : [];
  return { file: { name: CONFIG_FILE, text: '', data: {} }, notices };
}

function checkFloors(file: TomlFile, { metrics }: Config): void {
  for (const name of ['coverage_pct', 'skip_ratio', 'ccn'] as const) {
    const { floor_ok: ok, floor_critical: critical } = metrics[name];
    if (ok <= critical) continue;
    const problem = `metrics.${name} has floor_ok (${ok}) above floor_critical (${critical})`;
    throw tomlFault(file, `metrics.${name}`, problem, 'Set both, with floor_ok the lower.');
  }
}

function missingWorkspaces(root: string, { project }: Config): string[] {
  return project.workspaces
    .filter((workspace) => !statIfPresent(path.join(root, workspace.path))?.isDirectory())
    .map((workspace) => `The workspace ${workspace.path} is not a folder of this checkout.`);
}
