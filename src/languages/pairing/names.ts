import type { TestNaming } from '../language.ts';
import { kindOfFolder } from '../paths/folders.ts';
import { extensionOf, fileNameOf, folderOf, foldersAbove, joinPath, segmentsOf, stemOf } from '../paths/segments.ts';
import { plainName } from '../symbols.ts';
import { languageNameOf, languageOf } from '../table.ts';

const WITHOUT_GRAMMAR: TestNaming = {
  affix: /[-_.](tests?|spec|unittest|SUITE)$|^test_|(?<=[a-z0-9])(Tests?|Spec|IT)$/,
  folderModules: ['index'],
  manifests: ['package.json', 'pom.xml', 'build.gradle', 'build.gradle.kts', 'Gemfile', 'composer.json', 'mix.exs'],
  defaultTestFile(source) {
    const extension = extensionOf(source);
    const stem = stemOf(source);
    const name = /^[A-Z]/.test(stem) ? `${stem}Test.${extension}` : `${stem}_test.${extension}`;
    const folder = folderOf(source);
    return joinPath(folder.includes('src/main') ? folder.replace('src/main', 'src/test') : 'tests', name);
  },
};

/** Languages whose files test one another's. */
const FAMILIES: Record<string, string> = {
  components: 'javascript',
  astro: 'javascript',
  cpp: 'c',
  java: 'scala',
  kotlin: 'scala',
  groovy: 'scala',
};

/** Folders that say what kind of file they hold, and nothing about its subject. */
const STRUCTURAL =
  /^(src|lib|app|sources?|main|tests?|testing|testsuite|__tests?__|specs?|unit|it|integration|e2e|java|kotlin|scala[-\d.]*)$/i;

export function namingOf(path: string): TestNaming {
  return languageOf(path)?.naming ?? WITHOUT_GRAMMAR;
}

export function familyOf(path: string): string {
  const name = languageOf(path)?.id ?? languageNameOf(path) ?? '';
  return FAMILIES[name] ?? name;
}

/** What a source or a test is about. */
export interface PairingKey {
  path: string;
  /** Equal for a source and a test that share a name. */
  key: string;
  /** The folder in which that name stands: for `cart/index.ts`, the one that holds `cart`. */
  folder: string;
}

/** A module that stands for its folder answers to both names. */
export function subjectsOfSource(path: string): PairingKey[] {
  const stem = stemOf(path);
  const own = subject(path, stem, folderOf(path));
  if (!namingOf(path).folderModules.includes(stem)) return [own];
  const folder = folderOf(path);
  const named = STRUCTURAL.test(fileNameOf(folder)) ? folderOf(folder) : folder;
  return [own, subject(path, fileNameOf(named), folderOf(named))];
}

/** The likeliest first: `cart.totals.test.ts` is about `cart.totals` or else about `cart`, as is `test_cart/test_totals.py`. */
export function subjectsOfTest(path: string): PairingKey[] {
  const { affix, folderModules } = namingOf(path);
  const folder = folderOf(path);
  const stem = stemOf(path).replace(affix, '');
  const subjects = stem ? [subject(path, stem, folder)] : [];
  if (stem.includes('.')) subjects.push(subject(path, stem.slice(0, stem.lastIndexOf('.')), folder));
  if (!stem || folderModules.includes(stem)) subjects.push(subject(path, fileNameOf(folder), folderOf(folder)));
  const group = fileNameOf(folder).replace(affix, '');
  if (group && group !== fileNameOf(folder)) subjects.push(subject(path, group, folderOf(folder)));
  if (!stem) subjects.push(...folderModules.map((name) => subject(path, name, folder)));
  return subjects;
}

function subject(path: string, name: string, folder: string): PairingKey {
  return { path, key: `${familyOf(path)}:${plainName(name.replace(/^\+/, ''))}`, folder };
}

/** The folder that a test's tree of test folders hangs from, or its own folder when it lies among the sources. */
export function homeOf(test: string): string {
  return foldersAbove(test).find((folder) => !kindOfFolder(folder).test) ?? '';
}

/** The names in a folder's path that say something about its subject. */
export function topicsOf(folder: string): string[] {
  return segmentsOf(folder).filter((name) => !STRUCTURAL.test(name));
}
