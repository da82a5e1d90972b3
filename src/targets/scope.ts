// Turns what the user typed into files and functions.
import fs from 'node:fs';
import path from 'node:path';
import { METRIC_NAMES } from '../config/schema.ts';
import type { Finding } from '../findings/finding.ts';
import type { IndexedFile, QuickSnapshot } from '../indexer/snapshot.ts';
import { plainSymbol } from '../languages/symbols.ts';
import { HealError } from '../system/errors.ts';
import { isWithin, toRepoPath } from '../system/paths.ts';
import { isTooling } from './gaps.ts';
import { targetName } from './target.ts';

export interface Scope {
  /** A file or a folder. The root is the empty folder. */
  path: string;
  /** Only these functions of the file. */
  symbols?: string[];
  /** The line by which the function was named. */
  line?: number;
  /** Only the functions that changed while the file's tests did not. */
  driftOnly?: boolean;
}

export interface ScopeContext {
  root: string;
  /** Paths are tried from here first, then from the root. */
  folder: string;
  snapshot: QuickSnapshot;
  findings: Finding[];
}

const CANDIDATES_SHOWN = 10;

export async function resolveScope(typed: string, context: ScopeContext): Promise<Scope> {
  const { snapshot, findings } = context;
  const whole = trackedPath(typed, context);
  if (whole !== undefined) return { path: whole };
  const finding = findings.find(({ id }) => id === typed.replace(/^F#/, ''));
  if (finding) return scopeOfFinding(finding);
  if (METRIC_NAMES.some((metric) => typed.startsWith(`${metric}:`))) {
    throw new HealError('no_such_finding', `There is no finding ${typed}.`, '`heal status --json` lists the ids.');
  }
  const sources = snapshot.files.filter(({ role }) => role === 'source');
  // Both a path and a symbol may hold colons.
  for (const { index } of typed.matchAll(/:/g)) {
    const [place, symbol] = [typed.slice(0, index), typed.slice(index + 1)];
    const exact = trackedPath(place, context);
    const files = [
      ...sources.filter((file) => (exact === undefined ? endsIn(file.path, place) : isWithin(exact, file.path))),
      ...[snapshot.fileAt(exact ?? '') ?? []].flat().filter(isTooling),
    ];
    if (files.length > 0) return matchLoosely(typed, symbol, files, snapshot, false);
  }
  refuseUntracked(typed, context);
  return matchLoosely(typed, typed, sources, snapshot, true);
}

function scopeOfFinding({ metric, location: { file, symbol } }: Finding): Scope {
  if (metric === 'ccn' && symbol !== undefined) return { path: file, symbols: [symbol] };
  return { path: file, driftOnly: metric === 'change_coupling.drift' };
}

function trackedPath(typed: string, { root, folder, snapshot }: ScopeContext): string | undefined {
  return [fs.realpathSync(folder), root]
    .map((start) => toRepoPath(root, path.resolve(start, typed)))
    .find((found) => found !== undefined && snapshot.files.some((file) => isWithin(found, file.path)));
}

function refuseUntracked(typed: string, { folder }: ScopeContext): void {
  if (!/[./]/.test(typed) || !fs.existsSync(path.resolve(folder, typed.replace(/:.*/, '')))) return;
  throw new HealError(
    'no_such_target',
    `${typed} is not among the source files that heal reads.`,
    'Name a source file of this repository. A new one needs `git add`; `heal metrics` shows the role of each.',
  );
}

/** Whether `ending` is the last segments of the path, with or without its extension. */
function endsIn(file: string, ending: string): boolean {
  return [file, file.replace(/\.\w+$/, '')].some((spelling) => `/${spelling}`.endsWith(`/${ending}`));
}

/** The closest kind of match that finds anything has to find one thing. */
async function matchLoosely(
  typed: string,
  name: string,
  files: IndexedFile[],
  snapshot: QuickSnapshot,
  alsoPaths: boolean,
): Promise<Scope> {
  const outlines = await snapshot.outlinesOf(files);
  const functions = files.flatMap(({ path }, at) => (outlines[at]?.functions ?? []).map((fn) => ({ ...fn, path })));
  const symbols = (test: (fn: (typeof functions)[number]) => boolean): Scope[] =>
    functions.filter(test).map(({ path, symbol }) => ({ path, symbols: [symbol] }));
  const paths = (test: (file: string) => boolean): Scope[] =>
    files.filter((file) => alsoPaths && test(file.path)).map(({ path }) => ({ path }));
  const dotted = name.replaceAll('::', '.');
  const lower = dotted.toLowerCase();
  const line = files.length === 1 ? Number(name) : NaN;
  const attempts = [
    () => symbols(({ symbol, label }) => symbol === name || symbol === dotted || label === name),
    () =>
      symbols(({ start, end }) => start <= line && line <= end)
        .slice(-1)
        .map((scope) => ({ ...scope, line })),
    () => [...symbols(({ symbol }) => symbol.endsWith(`.${dotted}`)), ...paths((file) => endsIn(file, name))],
    () => byFile(symbols(({ symbol }) => symbol.startsWith(`${dotted}.`))),
    () => byFile(symbols(({ symbol }) => `.${plainSymbol(symbol)}`.endsWith(`.${dotted}`))),
    () => [
      ...symbols(({ symbol }) => symbol.toLowerCase().includes(lower)),
      ...paths((file) => file.toLowerCase().includes(name.toLowerCase())),
    ],
  ];
  for (const attempt of attempts) {
    const [only, ...others] = attempt();
    if (only && others.length === 0) return only;
    if (only) throw ambiguous(typed, [only, ...others]);
  }
  const hint = 'Name a path, PATH:SYMBOL or a finding id. `heal targets --all` lists the targets.';
  throw new HealError('no_such_target', `Nothing matches ${typed}.`, hint);
}

/** A class stands for all its methods, and a method's name for all its overloads. */
function byFile(scopes: Scope[]): Scope[] {
  return [...new Set(scopes.map(({ path }) => path))].map((path) => ({
    path,
    symbols: scopes.flatMap((scope) => (scope.path === path && scope.symbols) || []),
  }));
}

function ambiguous(typed: string, scopes: Scope[]): HealError {
  const names = scopes.slice(0, CANDIDATES_SHOWN).map(({ path, symbols }) => targetName(path, symbols?.[0] ?? null));
  const rest = scopes.length > names.length ? [`and ${scopes.length - names.length} more`] : [];
  const hint = ['Name one of them:', ...names, ...rest].join('\n        ');
  return new HealError('ambiguous_target', `${typed} matches ${scopes.length} places.`, hint);
}
