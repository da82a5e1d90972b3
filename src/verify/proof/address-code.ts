// Follows a server's address across a repository's files, from each place that connects or names it.
import path from 'node:path';
import { knownIo } from '../../languages/io/known-io.ts';
import type { SyntaxNode } from '../../languages/parse.ts';
import { lastName } from '../../languages/symbols.ts';
import { calledAs, languageNameOf, languageOf } from '../../languages/table.ts';
import { memoize } from '../../system/collections.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import { addressCodeIn, calledIn, mayPickAddress } from '../mutants/addresses.ts';
import { type Source, readSource } from '../mutants/source.ts';
import type { Bench } from './bench.ts';
import { importedFrom } from './imports.ts';
import { RUNNERS } from '../../runners/runners.ts';

export interface AddressMap {
  connectors: Set<string>;
  /** By file, the names of the functions that an address or a set-up is built from. */
  feeders: Map<string, Set<string>>;
}

export async function mapAddresses(bench: Bench): Promise<AddressMap> {
  const { suite, scratch } = bench;
  const textOf = (file: string): string => readTextOrEmpty(scratch.root, file);
  const sourceOf = memoize((file: string) => readSource(file, textOf(file)).catch(() => undefined));
  const isOwn = (file: string): boolean =>
    languageNameOf(file) !== null &&
    (suite.runner === 'playwright' || RUNNERS[suite.runner].handles.test(file) || suite.runner === 'custom');
  const io = await knownIo();
  const files = suite.repoFiles.filter(isOwn);
  const map: AddressMap = { connectors: new Set(), feeders: new Map() };
  for (const file of files.filter((each) => mayPickAddress(io, textOf(each)))) {
    const source = await sourceOf(file);
    for (const name of source ? addressCodeIn(source, new Set()).connectors : []) map.connectors.add(name);
  }
  const isSeed = (file: string, text = textOf(file)): boolean =>
    mayPickAddress(io, text) ||
    [...map.connectors].some((name) => text.includes(name)) ||
    setUpNamesIn(bench, file) !== undefined;
  for (const file of files.filter((each) => isSeed(each))) {
    const source = await sourceOf(file);
    const names = source
      ? [...addressCodeIn(source, map.connectors).feeders, ...calledInSetUp(bench, file, source)]
      : [];
    if (names.length > 0) await follow(map, new Set(names), await reachableFrom(bench, file, files), sourceOf);
  }
  return map;
}

function setUpNamesIn({ suite }: Bench, file: string): RegExp | undefined {
  return suite.isTest(file) ? languageOf(file)?.project.setUpFunctions : undefined;
}

function calledInSetUp(bench: Bench, file: string, source: Source): string[] {
  const names = setUpNamesIn(bench, file);
  return source.functions
    .filter(({ symbol }) => names?.test(lastName(symbol)))
    .flatMap(({ node }) => calledIn(source, node));
}

function reachableFrom(bench: Bench, file: string, files: string[]): Promise<string[]> {
  const isBeside = (other: string): boolean =>
    languageOf(file)?.project.sharesFolder === true && path.posix.dirname(other) === path.posix.dirname(file);
  return importedFrom(bench, [file, ...files.filter(isBeside)]);
}

/** Marks the functions of these names, and those that they call in turn. */
async function follow(
  { feeders }: AddressMap,
  names: Set<string>,
  files: string[],
  sourceOf: (file: string) => Promise<Source | undefined>,
): Promise<void> {
  const sources: [string, Source][] = [];
  for (const file of files) {
    const source = await sourceOf(file);
    if (source) sources.push([file, source]);
  }
  // A set's loop also visits what is added meanwhile.
  for (const name of names) {
    for (const [file, source] of sources) {
      const found = functionsNamed(source, new Set([name]));
      if (found.length > 0) feeders.set(file, (feeders.get(file) ?? new Set<string>()).add(name));
      for (const called of found.flatMap((node) => calledIn(source, node))) names.add(called);
    }
  }
}

function functionsNamed({ functions }: Source, names: ReadonlySet<string>): SyntaxNode[] {
  const namesOf = (symbol: string): string[] => [symbol, calledAs(symbol)].map(lastName);
  return functions.filter(({ symbol }) => namesOf(symbol).some((name) => names.has(name))).map(({ node }) => node);
}

export function addressZones({ connectors, feeders }: AddressMap, file: string, source: Source): SyntaxNode[] {
  return [...addressCodeIn(source, connectors).zones, ...functionsNamed(source, feeders.get(file) ?? new Set())];
}
