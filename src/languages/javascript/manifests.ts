import path from 'node:path';
import { unlessThrown } from '../../system/errors.ts';
import type { RepoFiles } from '../pairing/repo-files.ts';

type Json = Record<string, unknown>;

/** Patterns such as `@/*`, each with the repository paths that it stands for. */
export type Aliases = [pattern: string, targets: string[]][];

const STRING_OR_COMMENT = /("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[^]*?\*\//g;
const STRING_OR_LAST_COMMA = /("(?:[^"\\]|\\.)*")|,(?=\s*[}\]])/g;
const MAX_EXTENDS = 8;

/** Comments and trailing commas are allowed. A broken manifest is the project's affair, and resolves nothing. */
export function readJson(files: Pick<RepoFiles, 'read'>, file: string): Json {
  const json = (): string =>
    (files.read(file) ?? '').replace(STRING_OR_COMMENT, '$1').replace(STRING_OR_LAST_COMMA, '$1');
  return asObject(unlessThrown<unknown>(() => JSON.parse(json())));
}

export function asObject(value: unknown): Json {
  return typeof value === 'object' && value !== null ? (value as Json) : {};
}

/** Every string in a value, such as the files behind an export's conditions. */
export function stringsIn(value: unknown): string[] {
  return typeof value === 'string' ? [value] : Object.values(asObject(value)).flatMap(stringsIn);
}

function aliasesIn(table: unknown, folder: string): Aliases {
  return Object.entries(asObject(table)).map(([pattern, targets]) => [
    pattern,
    stringsIn(targets).map((target) => path.posix.join(folder, target)),
  ]);
}

/** `paths` and `baseUrl`, the file's own before those that it extends or refers to. */
export function tsconfigAliases(files: RepoFiles, file: string, seen = new Set<string>()): Aliases {
  if (seen.has(file) || seen.add(file).size > MAX_EXTENDS) return [];
  const config = readJson(files, file);
  const folder = path.posix.dirname(file);
  const { baseUrl, paths } = asObject(config.compilerOptions);
  const base = typeof baseUrl === 'string' ? path.posix.join(folder, baseUrl) : undefined;
  const related = stringsIn([config.extends, config.references])
    .map((name) => path.posix.join(folder, name))
    .flatMap((name) => [name, `${name}.json`].filter(files.has));
  return [
    ...aliasesIn(paths, base ?? folder),
    ...(base === undefined ? [] : aliasesIn({ '*': '*' }, base)),
    ...related.flatMap((other) => tsconfigAliases(files, other, seen)),
  ];
}

/** The `#name` imports of a package.json. */
export function privateAliases(files: RepoFiles, manifest: string): Aliases {
  return aliasesIn(readJson(files, manifest).imports, path.posix.dirname(manifest));
}

/** What `.` and `./name` stand for in a package, by its manifest and then by custom. */
export function exportAliases(files: RepoFiles, manifest: string): Aliases {
  const { exports, source, module, main } = readJson(files, manifest);
  const folder = path.posix.dirname(manifest);
  const hasSubpaths = Object.keys(asObject(exports)).some((key) => key.startsWith('.'));
  return [
    ...aliasesIn(hasSubpaths ? exports : { '.': exports }, folder),
    ...aliasesIn({ '.': [source, module, main, 'src/index', 'index'], './*': ['*', 'src/*'] }, folder),
  ];
}

export function applyAliases(aliases: Aliases, specifier: string): string[] {
  const matches = aliases.flatMap(([pattern, targets]) => {
    const [before = '', after] = pattern.split('*');
    if (after === undefined) return pattern === specifier ? [{ length: Infinity, targets }] : [];
    if (!specifier.startsWith(before) || !specifier.endsWith(after)) return [];
    const middle = specifier.slice(before.length, specifier.length - after.length);
    return [{ length: before.length, targets: targets.map((target) => target.replace('*', () => middle)) }];
  });
  return matches.sort((a, b) => b.length - a.length || 0).flatMap((match) => match.targets);
}
