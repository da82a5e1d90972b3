// What each language says of the files around its tests.
import type { IsolationRules } from './language.ts';
import { foldersAbove, joinPath } from './paths/segments.ts';
import { languageOf, LANGUAGES } from './table.ts';

const PROJECTS = [...new Set(LANGUAGES.map(({ project }) => project))];

function inAnyLanguage(kind: 'runnerConfiguration' | 'typeTests' | 'caches' | 'installed'): (path: string) => boolean {
  return (path) => PROJECTS.some((project) => project[kind]?.test(path));
}

export const isTypeTest = inAnyLanguage('typeTests');
export const isToolCache = inAnyLanguage('caches');
export const isInstalled = inAnyLanguage('installed');
export const LEFTOVERS = PROJECTS.flatMap(({ leftovers = [] }) => leftovers);
export const MODULE_ROOTS = PROJECTS.flatMap(({ moduleRoot }) => moduleRoot ?? []);

/** Whether some runner reads the file by itself, so that it reaches tests which never import it. */
export const configuresRunner = inAnyLanguage('runnerConfiguration');

/** Whether the file is a manifest or a lock file. */
export function namesDependencies(path: string): boolean {
  return path.endsWith('.lock') || PROJECTS.some(({ dependencies }) => dependencies.test(path));
}

/** The paths at which a file may lie that is loaded with this one, although nothing imports it. */
export function loadedWith(path: string): string[] {
  const names = languageOf(path)?.project.loadedWith ?? [];
  return foldersAbove(path).flatMap((folder) => names.map((name) => joinPath(folder, name)));
}

/** For a source file. */
export function mayHoldInlineTests(path: string, text = ''): boolean {
  return languageOf(path)?.inlineTests?.test(text) === true;
}

/** Undefined for a runner under which test files may reach each other. */
export function isolationUnder(runner: string): IsolationRules | undefined {
  return PROJECTS.find(({ isolation }) => isolation?.runners.includes(runner))?.isolation;
}
