// What a Python project's manifests say that it ships, starts and measures.
import { parse } from 'smol-toml';
import { unlessThrown } from '../../system/errors.ts';
import type { RepoFiles } from '../pairing/repo-files.ts';
import { fileNameOf, folderOf, joinPath } from '../paths/segments.ts';
import { type ManifestClaim, type Declarations, quotedIn } from '../product/rules.ts';
import { SETTINGS, createResolver } from './resolver.ts';

/** The strings under a dotted key. In an INI file, the section's name is the start of the key. */
type Settings = (key: string) => string[];

const SHIPPED = [
  'options.packages',
  'options.py_modules',
  'options.packages.find.include',
  'options.packages.find.where',
  'tool.setuptools.packages',
  'tool.setuptools.py-modules',
  'tool.poetry.packages',
  'tool.hatch.build.targets.wheel.packages',
  'tool.flit.module.name',
];
const COVERAGE = ['tool.coverage.', 'coverage:', ''];

export function readDeclarations(files: RepoFiles): Declarations {
  const resolve = createResolver(files);
  const found: Declarations = { claims: [], entries: [] };
  for (const manifest of SETTINGS.flatMap(files.named)) {
    const text = files.read(manifest) ?? '';
    const settings = manifest.endsWith('.toml') ? tomlSettings(text) : iniSettings(text);
    found.claims.push(...claimsOf(manifest, text, settings));
    for (const [, module = ''] of text.matchAll(/=\s*['"]?([\w.]+):[\w.]+/g))
      found.entries.push(...resolve(manifest, module));
    for (const name of [...settings('options.scripts'), ...listIn(text, 'scripts')])
      found.entries.push(joinPath(folderOf(manifest), name));
  }
  return found;
}

function claimsOf(manifest: string, text: string, settings: Settings): ManifestClaim[] {
  const folder = folderOf(manifest);
  const name = fileNameOf(manifest);
  const coverage = (...keys: string[]): string[] =>
    COVERAGE.flatMap((start) => keys.flatMap((key) => settings(start + key)));
  const shipped =
    name === 'setup.py' ? [...listIn(text, 'packages'), ...listIn(text, 'py_modules')] : SHIPPED.flatMap(settings);
  const measured = [
    ...coverage('run.source', 'run.source_pkgs'),
    ...[...text.matchAll(/--cov[= ]([\w./]+)/g)].map((match) => match[1] as string),
  ];
  return [
    {
      folder,
      about: 'these',
      globs: coverage('run.omit', 'report.omit').map(omitted),
      reason: `${manifest} leaves it out of coverage`,
    },
    {
      folder,
      about: 'others',
      globs: shipped.flatMap(moduleGlobs),
      reason: `It is not among the packages that ${manifest} ships`,
    },
    {
      folder,
      about: 'other scripts',
      globs: measured.flatMap(moduleGlobs),
      reason: `It is a script outside what ${manifest} measures`,
    },
  ].filter((claim): claim is ManifestClaim => claim.globs.length > 0);
}

/** A package, a module or a folder, wherever the project keeps its sources. */
function moduleGlobs(name: string): string[] {
  if (/^(\.\/?|\*)$/.test(name)) return ['**'];
  const top = name.replace(/^\.\//, '').split(/[./]/)[0];
  return top ? [`**/${top}/**`, `**/${top}.py`] : [];
}

/** To coverage.py, a star at either end takes in any depth of folders. */
function omitted(pattern: string): string {
  return pattern
    .replace(/^\.\//, '')
    .replace(/^\*\//, '**/')
    .replace(/\/\*$/, '/**')
    .replace(/^[^/]*$/, '**/$&');
}

function listIn(setup: string, keyword: string): string[] {
  return quotedIn(
    new RegExp(`\\b${keyword}\\s*=\\s*(?:find_\\w+\\(\\s*include\\s*=\\s*)?\\[([^\\]]*)\\](?!\\s*\\+)`).exec(
      setup,
    )?.[1] ?? '',
  );
}

function tomlSettings(text: string): Settings {
  // A broken manifest is the project's affair, and declares nothing.
  const table: unknown = unlessThrown(() => parse(text));
  const stringsIn = (value: unknown): string[] =>
    typeof value === 'string'
      ? [value]
      : Object.entries(value ?? {}).flatMap(([key, inner]) => (key === 'exclude' ? [] : stringsIn(inner)));
  return (key) =>
    stringsIn(key.split('.').reduce((at, part) => (at as Record<string, unknown> | undefined)?.[part], table));
}

function iniSettings(text: string): Settings {
  const values = new Map<string, string[]>();
  let section = '';
  let current: string[] = [];
  for (const line of text.split(/[\r\n]+/).filter((one) => !/^\s*([#;]|$)/.test(one))) {
    const [, heading, key, value = line] = /^\[(.+)\]|^([\w-]+)\s*[=:](.*)/.exec(line) ?? [];
    if (heading !== undefined) [section, current] = [heading, []];
    else {
      if (key !== undefined) values.set(`${section}.${key}`, (current = []));
      current.push(...value.split(/[\s,]+/).filter((word) => word !== '' && !word.endsWith(':')));
    }
  }
  return (key) => values.get(key) ?? [];
}
