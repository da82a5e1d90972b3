// In: every source's mark and imports, and the manifests. Out: the sources that are not the product, each with why.
import picomatch from 'picomatch';
import { groupBy, memoize } from '../../system/collections.ts';
import { isWithin } from '../../system/paths.ts';
import type { Language } from '../language.ts';
import { type RepoFiles, indexFiles } from '../pairing/repo-files.ts';
import { kindOfFolder } from '../paths/folders.ts';
import { fileNameOf, folderOf, foldersAbove, joinPath, pathBelow } from '../paths/segments.ts';
import { createImportResolver } from '../resolver.ts';
import { languageOf } from '../table.ts';
import { type Doubt, LAUNCHERS, covers } from './doubts.ts';
import { importedAs, importsNaming } from './import-names.ts';
import type { FileMark } from './rules.ts';

export interface Module {
  path: string;
  isTest: boolean;
  mark: FileMark | undefined;
  imports: readonly string[];
}

export interface ProductVerdict {
  /** The reasons, by path. */
  aside: Map<string, string>;
  doubts: Doubt[];
  /** The files whose fate hangs on who imports them, and on their neighbours. */
  suspects: string[];
  /** One file that is surely the product, if any is. While it stays, so does the rest of the verdict. */
  witness: string | undefined;
}

export async function tellApart(modules: Module[], paths: string[], read: RepoFiles['read']): Promise<ProductVerdict> {
  const files = indexFiles(paths, read);
  const sources = modules.filter(({ isTest }) => !isTest);
  const { doubts, entries } = await readManifests(files, sources);
  const aside = new Map(sources.flatMap(({ path, mark }) => (mark?.kind === 'aside' ? [[path, mark.reason]] : [])));
  const suspicionOf = suspicions(files, sources, doubts);
  const suspects = new Map<string, string>();
  for (const source of sources) {
    const reason = aside.has(source.path) || entries.has(source.path) ? undefined : suspicionOf(source);
    if (reason !== undefined) suspects.set(source.path, reason);
  }
  const watched = [
    ...new Set([...suspects.keys(), ...sources.filter(({ mark }) => mark?.kind === 'script').map(({ path }) => path)]),
  ];
  if (suspects.size > 0) {
    const launched = paths.filter((path) => LAUNCHERS.test(path)).flatMap((path) => launchedBy(read(path) ?? ''));
    for (const path of suspects.keys())
      if (launched.some((word) => `/${path.replace(/\.\w+$/, '')}`.endsWith(`/${word}`))) suspects.delete(path);
    const users = modules.filter(({ path }) => !suspects.has(path));
    clearImported(suspects, users, modules, createImportResolver(paths, read));
  }
  // Where nothing else is left, these are the product.
  const witness = sources.find(({ path }) => !aside.has(path) && !suspects.has(path))?.path;
  return { aside: new Map(witness ? [...aside, ...suspects] : []), doubts, suspects: watched, witness };
}

async function readManifests(files: RepoFiles, sources: Module[]): Promise<{ doubts: Doubt[]; entries: Set<string> }> {
  const doubts: Doubt[] = [];
  const entries = new Set<string>();
  for (const language of new Set(sources.map(({ path }) => languageOf(path)))) {
    if (!language?.declarations || !language.declarations.names.some((name) => files.named(name).length > 0)) continue;
    const declared = (await language.declarations.reader())(files);
    for (const entry of declared.entries) entries.add(entry);
    for (const { globs, ...claim } of declared.claims) {
      // A negated glob would match nearly every file.
      const pattern = globs
        .filter((glob) => /^[^!]/.test(glob))
        .map((glob) => picomatch.makeRe(glob, { dot: true }).source)
        .join('|');
      if (pattern !== '') doubts.push({ ...claim, language: language.id, pattern });
    }
  }
  return { doubts, entries };
}

/** Gives what speaks against a source being the product, before it is known who imports it. */
function suspicions(files: RepoFiles, sources: Module[], doubts: Doubt[]): (source: Module) => string | undefined {
  const doubtsAt = groupBy(doubts, ({ folder }) => folder);
  const byFolder = groupBy(sources, ({ path }) => folderOf(path));
  const holdsModules = memoize((folder: string) =>
    byFolder.get(folder)?.some(({ mark }) => !mark || mark.kind === 'loaded'),
  );
  // A list of what is shipped that matches nothing was misread.
  const isBorneOut = memoize((doubt: Doubt) =>
    sources.some(
      ({ path }) => isWithin(doubt.folder, path) && languageOf(path)?.id === doubt.language && !covers(doubt, path),
    ),
  );
  const doubtAbout = ({ path, mark }: Module, language: Language, home: string): Doubt | undefined =>
    foldersAbove(path)
      .flatMap((folder) => doubtsAt.get(folder) ?? [])
      .find((one) => {
        if (one.about === 'these') return covers(one, path);
        const applies = one.folder === home && (one.about === 'others' || mark !== undefined);
        return applies && covers(one, path) && !liesAmongSources(files, language, home, path) && isBorneOut(one);
      });
  return (source) => {
    const { path, mark } = source;
    const language = languageOf(path);
    if (!language || mark?.kind === 'loaded' || (!mark && doubts.length === 0)) return undefined;
    const home = folderOf(files.nearest(path, language.naming.manifests) ?? '');
    const doubt = doubtAbout(source, language, home);
    if (doubt) return `${doubt.reason}, and the product does not import it`;
    const folder = folderOf(path);
    const standsApart =
      mark && folder !== home && !holdsModules(folder) && !liesAmongSources(files, language, home, path);
    return standsApart ? mark.reason : undefined;
  };
}

/** In `src` or the like, or in a package that a framework can load by its name. */
function liesAmongSources(files: RepoFiles, { project }: Language, home: string, path: string): boolean {
  const folders = foldersAbove(path).filter((folder) => folder !== home && isWithin(home, folder));
  return (
    kindOfFolder(folderOf(pathBelow(home, path))).sources ||
    fileNameOf(folderOf(path)) === 'bin' ||
    folders.some((folder) => project.packageFile !== undefined && files.has(joinPath(folder, project.packageFile)))
  );
}

/** The files and modules that a Procfile, a container or a service starts, as paths with no extension. */
function launchedBy(text: string): string[] {
  return (text.match(/^\s*(CMD|ENTRYPOINT|ExecStart=|command:|entrypoint:|(?!release)\w+: ).*/gm) ?? [])
    .flatMap((line) => line.match(/[\w./-]+/g) ?? [])
    .map((word) => word.replace(/^\.?\/|\.(py|[cm]?[jt]s)$/g, '').replaceAll('.', '/'));
}

function clearImported(
  suspects: Map<string, string>,
  users: Module[],
  modules: Module[],
  resolve: (importer: string, specifier: string) => string[],
): void {
  const names = new Set([...suspects.keys()].map(importedAs));
  const byPath = new Map(modules.map((module) => [module.path, module]));
  // The list grows as suspects are cleared.
  for (const { path, imports } of users) {
    for (const imported of importsNaming(names, imports).flatMap((specifier) => resolve(path, specifier))) {
      if (suspects.delete(imported)) users.push(byPath.get(imported) as Module);
    }
  }
}
