// The features of a run.
import type { Job } from '../runner.ts';
import { type Switches, isOptIn } from '../switches/condition.ts';
import { inAll, plainCommands, valuesOf } from '../switches/plain-commands.ts';
import type { Crate } from './crate.ts';
import type { Artifact } from './libtest.ts';

export interface Features extends Switches {
  /** For `cargo test`. */
  flags: string[];
}

const TEST_RUN = /\b(cargo|cross)( \+\S+)? (test|t|nextest run|llvm-cov|tarpaulin|insta test)( |$)/;
const NO_DEFAULT = '--no-default-features';

export function featuresOf(job: Job, crate: Crate): Features {
  const { features: chosen, added = [] } = job.suite.switches ?? {};
  const usual = withImplied(crate, ['default']);
  const isFree = (name: string): boolean =>
    !chosen &&
    Object.hasOwn(crate.features, name) &&
    [...withImplied(crate, [name])].every((each) => usual.has(each) || !isOptIn(each));
  const commands = chosen ? [] : commandsFor(job, crate);
  const plain = chosen ? ownAmong(crate, chosen) : inAll(commands.map((words) => namedIn(crate, words))).filter(isFree);
  const names = [...plain, ...added];
  const isBare = commands.length > 0 && commands.every((words) => words.includes(NO_DEFAULT));
  return {
    noun: 'feature',
    setting: 'tests.features',
    on: withImplied(crate, isBare ? names : ['default', ...names]),
    isFree,
    flags: [...(isBare ? [NO_DEFAULT] : []), ...(names.length > 0 ? [`--features=${names.join(',')}`] : [])],
  };
}

/** A dev-dependency can switch more on, which only cargo's own messages show. */
export function asBuilt(features: Features, { targets }: Crate, artifacts: Partial<Artifact>[]): Features {
  const more = artifacts
    .filter(({ target }) => targets.some((own) => own.src_path === target?.src_path))
    .flatMap((artifact) => artifact.features ?? []);
  return { ...features, on: new Set([...features.on, ...more]) };
}

/** A job of CI without the default features checks one corner, and heal may not see the main one. */
function commandsFor(job: Job, crate: Crate): string[][] {
  const { commands, isCi } = plainCommands(job, TEST_RUN);
  const own = commands.filter((words) => isAbout(crate, words));
  return isCi && own.some((words) => words.includes(NO_DEFAULT)) ? [] : own;
}

function isAbout({ name }: Crate, words: string[]): boolean {
  const packages = valuesOf(words, /^(-p|--package)$/);
  return packages.length === 0 || packages.includes(name);
}

function namedIn(crate: Crate, words: string[]): string[] {
  if (words.includes('--all-features')) return Object.keys(crate.features);
  return ownAmong(crate, valuesOf(words, /^(-F|--features)$/));
}

/** In a workspace, a list also names the features of other crates, with or without `crate/`. */
function ownAmong({ name, features }: Crate, names: readonly string[]): string[] {
  return names.map((each) => each.replace(`${name}/`, '')).filter((each) => Object.hasOwn(features, each));
}

function withImplied({ features }: Crate, names: string[]): Set<string> {
  const all = new Set(names);
  for (const name of all) {
    // `serde/std` also switches on the feature that an optional `serde` stands for.
    const implied = Object.hasOwn(features, name) ? features[name]?.map((each) => each.replace(/\/.*/, '')) : [];
    for (const each of implied ?? []) if (Object.hasOwn(features, each)) all.add(each);
  }
  return all;
}
