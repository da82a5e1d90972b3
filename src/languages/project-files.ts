// What each language says of the files around its tests.
import { foldersAbove, joinPath } from './paths/segments.ts';
import { languageOf, LANGUAGES } from './table.ts';

/** Whether some runner reads the file by itself, so that it reaches tests which never import it. */
export function configuresRunner(path: string): boolean {
  return LANGUAGES.some(({ project }) => project.runnerConfiguration.test(path));
}

/** Whether the file is a manifest or a lock file. */
export function namesDependencies(path: string): boolean {
  return path.endsWith('.lock') || LANGUAGES.some(({ project }) => project.dependencies.test(path));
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
