// What a package's manifest and its runners' settings say that it ships, starts, builds with and measures.
import type { ResolveImport } from '../language.ts';
import type { RepoFiles } from '../pairing/repo-files.ts';
import { fileNameOf, folderOf, joinPath, pathBelow } from '../paths/segments.ts';
import { type ManifestClaim, type Declarations, quotedIn } from '../product/rules.ts';
import { asObject, readJson, stringsIn } from './manifests.ts';
import { createResolver } from './resolver.ts';

/** A file that a command runs, as against one that it hands to a bundler or a linter. */
const RUN =
  /(?:^|[\s;&|])(?:node|nodemon|tsx|ts-node(?:-\w+)?|babel-node|vite-node|jiti|esno|bun|deno|zx)\s(?:[^;&|]*?\s)??([\w./@-]+\.[cm]?[jt]sx?)(?=[\s;&|]|$)/g;
const CHORE =
  /(^|[:_-])(pre|post)?(build|bundle|release|publish|pack(age)?|version|install|prepare|deploy|bench(marks?)?|perf|seed|migrat(e|ions?)|(code)?gen(erate)?|scaffold|docs|lint|format|clean|changelog)($|[:_-])/;
const STARTS = /^(start|serve|dev)\b/;
const RUNNER_SETTINGS = /^(vite(st)?|jest)\.config\.|^\.(c8|nyc)rc(\.json)?$/;

export function readDeclarations(files: RepoFiles): Declarations {
  const resolve = createResolver(files);
  const found: Declarations = { claims: [], entries: [] };
  for (const manifest of files.named('package.json')) {
    const json = readJson(files, manifest);
    const commands = Object.entries(asObject(json.scripts));
    const started = commands.filter(([name]) => STARTS.test(name) || !CHORE.test(name));
    const entries = [
      ...stringsIn([json.main, json.module, json.bin, json.exports]),
      ...started.flatMap(([, command]) => filesRunBy(command)),
    ];
    found.entries.push(...entries.flatMap((entry) => resolve(manifest, `./${entry}`)));
    const claims = [
      ...chores(manifest, json, resolve),
      ...unshipped(files, manifest, json),
      ...unmeasured(files, manifest, json),
    ];
    found.claims.push(...claims.filter(({ globs }) => globs.length > 0));
  }
  return found;
}

function filesRunBy(command: unknown): string[] {
  return typeof command === 'string' ? [...command.matchAll(RUN)].map((match) => match[1] as string) : [];
}

function chores(manifest: string, json: Record<string, unknown>, resolve: ResolveImport): ManifestClaim[] {
  const folder = folderOf(manifest);
  const claim = (command: unknown, reason: string): ManifestClaim => ({
    folder,
    about: 'these',
    globs: filesRunBy(command)
      .flatMap((file) => resolve(manifest, `./${file}`))
      .map((file) => pathBelow(folder, file)),
    reason,
  });
  return [
    claim(asObject(json.prisma).seed, `It is the Prisma seed that ${manifest} names`),
    ...Object.entries(asObject(json.scripts))
      .filter(([name]) => CHORE.test(name))
      .map(([name, command]) => claim(command, `It is the "${name}" script of ${manifest}`)),
  ];
}

/** Where build output is shipped, any source may have gone into it. */
function unshipped(files: RepoFiles, manifest: string, json: Record<string, unknown>): ManifestClaim[] {
  const folder = folderOf(manifest);
  const listed = stringsIn(json.files)
    .filter((name) => !name.startsWith('!'))
    .map((name) => name.replace(/^\.?\/|\/$/g, ''));
  const entries = stringsIn([json.main, json.bin, json.exports]).map((name) => name.replace(/^\.\//, ''));
  const isBuilt =
    asObject(json.scripts).build !== undefined ||
    entries.length === 0 ||
    !entries.every((name) => files.has(joinPath(folder, name)));
  const globs = listed.flatMap((name) => [name, `${name}/**`]);
  return [
    {
      folder,
      globs,
      about: isBuilt ? 'other scripts' : 'others',
      reason: `It is not among the files that ${manifest} ships`,
    },
  ];
}

function unmeasured(files: RepoFiles, manifest: string, json: Record<string, unknown>): ManifestClaim[] {
  const folder = folderOf(manifest);
  const settings = files.inFolder(folder).filter((file) => RUNNER_SETTINGS.test(fileNameOf(file)));
  return [
    { file: manifest, text: JSON.stringify({ jest: json.jest, coverage: json.c8 ?? json.nyc }) },
    ...settings.map((file) => ({ file, text: `${/rc(\.json)?$/.test(file) ? 'coverage:' : ''}${files.read(file)}` })),
  ].flatMap(({ file, text }): ManifestClaim[] => {
    const section = /\bcoverage"?:\s*\{((?:[^{}]|\{[^{}]*\})*)\}/.exec(text)?.[1] ?? '';
    const listed = [
      ...listIn(section, 'include'),
      ...listIn(text, 'collectCoverageFrom'),
      ...listIn(section, 'exclude').map((glob) => `!${glob}`),
    ];
    const globs = (negated: boolean): string[] =>
      listed
        .filter((glob) => glob.startsWith('!') === negated)
        .map((glob) => glob.replace(/^!?(<rootDir>\/|\.\/)?|\/$/g, ''))
        .flatMap((glob) => (glob ? [glob, `${glob}/**`] : []));
    return [
      { folder, about: 'these', globs: globs(true), reason: `${file} leaves it out of coverage` },
      { folder, about: 'other scripts', globs: globs(false), reason: `It is a script outside what ${file} measures` },
    ];
  });
}

function listIn(text: string, key: string): string[] {
  return quotedIn(new RegExp(`\\b${key}"?:\\s*\\[([^\\]]*)\\]`).exec(text)?.[1]?.replace(/^\s*\/\/.*/gm, '') ?? '');
}
