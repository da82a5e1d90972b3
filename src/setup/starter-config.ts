import fs from 'node:fs';
import path from 'node:path';
import { stringify } from 'smol-toml';
import { CONFIG_FILE } from '../config/project.ts';
import { RUST_CONFIG_FILE, adaptRustConfig } from '../config/rust-config.ts';
import { configSchema } from '../config/schema.ts';
import { readToml, validateToml } from '../config/toml.ts';
import type { ConfigReport } from '../output/init.ts';
import { stateFile } from '../store/state.ts';
import { readBytesIfPresent } from '../system/files.ts';
import { toRepoPath } from '../system/paths.ts';
import type { Repository } from '../system/repository.ts';
import type { Changes } from './changes.ts';

const HEADER = "# heal's settings. Each is optional; heal.toml.example in heal's package shows them all.\n";

const COMMON_KEYS = `
# [git]
# since_days = 90                      # how much history counts
# exclude_paths = ["legacy/"]          # in gitignore syntax

# [features.test.coverage]
# lcov_paths = ["coverage/lcov.info"]  # only if heal does not find your reports
`;

/** Writes heal.toml, with the Rust tool's settings where there are any. What `force` replaces is kept aside. */
export function writeStarterConfig(repository: Repository, force: boolean, changes: Changes): ConfigReport {
  const file = path.join(repository.root, CONFIG_FILE);
  const report: ConfigReport = { path: CONFIG_FILE, action: 'kept', imported_from: null, backup: null };
  if (fs.existsSync(file) && !force) return report;
  const inherited = inheritedSettings(repository.root);
  const text = HEADER + (inherited ? `\n${inherited}\n` : COMMON_KEYS);
  const before = readBytesIfPresent(file);
  if (before?.toString() === text) return report;
  const backup = stateFile(repository, 'heal.toml.replaced');
  if (before) changes.write(backup, before);
  changes.write(file, text);
  return {
    ...report,
    action: before ? 'replaced' : 'written',
    imported_from: inherited ? RUST_CONFIG_FILE : null,
    backup: before ? (toRepoPath(repository.root, backup) ?? backup) : null,
  };
}

function inheritedSettings(root: string): string {
  const file = readToml(root, RUST_CONFIG_FILE);
  if (!file) return '';
  const { settings } = adaptRustConfig(file.data);
  validateToml({ ...file, data: settings }, configSchema);
  return stringify(settings).trim();
}
