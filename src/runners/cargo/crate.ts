// A crate's targets, and the way between its files and the paths by which libtest names tests.
import fs from 'node:fs';
import path from 'node:path';
import { HealError } from '../../system/errors.ts';
import { toRepoPath } from '../../system/paths.ts';
import { orMissing } from '../missing.ts';
import { endOfOutput } from '../output.ts';
import type { Job } from '../runner.ts';

export interface CargoTarget {
  name: string;
  kind: string[];
  src_path: string;
  test: boolean;
  'required-features'?: string[];
}

export interface Crate {
  name: string;
  targets: CargoTarget[];
  /** Each with those that it switches on. */
  features: Record<string, string[]>;
  workspace: string;
  targetFolder: string;
}

interface Metadata {
  packages: { name: string; manifest_path: string; targets: CargoTarget[]; features: Crate['features'] }[];
  workspace_root: string;
  target_directory: string;
}

/** Undefined for a workspace's manifest that is no package itself. */
export async function crateOf(job: Job): Promise<Crate | undefined> {
  const result = await orMissing(job, 'Rust', job.exec('cargo', ['metadata', '--no-deps', '--format-version=1']));
  if (result.exitCode !== 0) {
    throw new HealError(
      'runner_failed',
      `cargo cannot read the crate.\n${endOfOutput(result)}`,
      'Fix it until `cargo metadata` works.',
    );
  }
  const { packages, workspace_root: workspace, target_directory: targetFolder } = JSON.parse(result.stdout) as Metadata;
  const own = packages.find((each) => path.dirname(each.manifest_path) === job.cwd);
  return (
    own && {
      name: own.name,
      targets: own.targets.filter(({ test }) => test),
      features: own.features,
      workspace,
      targetFolder,
    }
  );
}

/** The targets that may hold a file: the one that starts at it, or else those in the nearest folder around it. */
export function targetsOf({ targets }: Crate, file: string): CargoTarget[] {
  const own = targets.filter((target) => target.src_path === file);
  const around = targets.filter((target) => toRepoPath(path.dirname(target.src_path), file) !== undefined);
  const deepest = Math.max(...around.map((target) => path.dirname(target.src_path).length));
  return own.length > 0 ? own : around.filter((target) => path.dirname(target.src_path).length === deepest);
}

export function flagOf({ name, kind: [kind = ''] }: CargoTarget): string {
  return /^(bin|test|example|bench)$/.test(kind) ? `--${kind}=${name}` : '--lib';
}

/** What the names of the file's tests begin with, such as `cart::`. */
export function modulePrefix(target: CargoTarget, file: string): string {
  if (target.src_path === file) return '';
  const relative = path.relative(path.dirname(target.src_path), file);
  return `${relative
    .replace(/([\\/]mod)?\.rs$/, '')
    .split(path.sep)
    .join('::')}::`;
}

/** The file that holds a module. A module with no file of its own is inside its parent's. */
export function fileOfModule(targetRoot: string, modules: string[]): string {
  const filesAt = (depth: number): string[] => {
    const stem = path.join(path.dirname(targetRoot), ...modules.slice(0, depth + 1));
    return [`${stem}.rs`, path.join(stem, 'mod.rs')];
  };
  return modules.flatMap((_, depth) => filesAt(depth)).findLast((file) => fs.existsSync(file)) ?? targetRoot;
}
