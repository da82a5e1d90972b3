import path from 'node:path';
import { folderOf } from '../../languages/paths/segments.ts';
import { commandsAround, operandsOf, ownCommands, valuesOf } from '../python/commands.ts';
import { PYTHON, runPython } from '../python/launch.ts';
import { hasPytestTests, placeOf } from '../python/signs.ts';
import type { Runner, Suite } from '../runner.ts';
import { DEFAULT_PATTERN, type UnittestDiscovery, inSuite, packagesOf, placeAmong, testFilesOf } from './discovery.ts';

const VALUED = /^(-[sptk]|--(start-directory|pattern|top-level-directory|durations))$/;
/** Parts the arguments of the project's several commands. */
const NEXT = ';';

export const UNITTEST_MODULES = ['heal_loading', 'heal_results'];

export const unittest: Runner = {
  ...PYTHON,
  fromScript(folder) {
    const place = placeOf(folder);
    const commands = ownCommands(place, 'unittest');
    const hasPytest = (): boolean =>
      commandsAround(place).some((each) => each.runner === 'pytest' && each.folder === place.folder);
    if (commands.length === 0 || hasPytest() || hasPytestTests(place)) return undefined;
    return { nodeFlags: [], args: commands.flatMap(({ args }) => [...args, NEXT]) };
  },
  isConfigured: () => false,
  fallbackFor: /\b(def test|load_tests)/,
  placeFor: (suite, file) => placeAmong(suite, searchesOf(suite), file),
  run(job) {
    const { tree, suite } = job;
    const searches = searchesOf(suite).map((search) => ({
      ...search,
      start: path.join(tree.root, search.start),
      top: path.join(tree.root, search.top),
    }));
    const named = callsOf(suite).map(labelsIn);
    const labels = named.every((own) => own.length > 0) ? [...new Set(named.flat())] : [];
    const modules = [...UNITTEST_MODULES, 'heal_unittest'];
    return runPython(job, { modules, args: ['-m', 'heal_unittest'], orders: { searches, labels } });
  },
};

function callsOf({ invocation }: Suite): string[][] {
  const calls: string[][] = [[]];
  for (const word of invocation.args) {
    if (word === NEXT) calls.push([]);
    else calls.at(-1)?.push(word);
  }
  return calls.slice(0, -1);
}

/** A wildcard is the shell's to expand, so discovery stands in for it. */
function labelsIn(args: string[]): string[] {
  const labels = args[0] === 'discover' ? [] : operandsOf(args, VALUED);
  if (labels.some((label) => label.includes('*'))) return [];
  return labels.map((label) =>
    path.posix
      .normalize(label)
      .replace(/\.py$|\/$/, '')
      .replaceAll('/', '.'),
  );
}

function searchesOf(suite: Suite): UnittestDiscovery[] {
  const discovering = callsOf(suite).filter((args) => args[0] === 'discover' || operandsOf(args, VALUED).length === 0);
  const searches = discovering.length > 0 ? discovering.map((args) => searchOf(suite, args)) : searchesForAll(suite);
  // A project's first tests go where a bare `python -m unittest` finds them.
  return searches.length > 0 ? searches : [searchOf(suite, [])];
}

function searchOf(suite: Suite, args: string[]): UnittestDiscovery {
  const [folder = '', pattern = DEFAULT_PATTERN, above] = operandsOf(args.slice(1), VALUED);
  const given = valuesOf(args, '-s', '--start-directory')[0] ?? folder;
  const dotted = inSuite(suite, given.replaceAll('.', '/'));
  const isDotted = /^\w+(\.\w+)+$/.test(given) && packagesOf(suite).has(dotted);
  const top = valuesOf(args, '-t', '--top-level-directory')[0] ?? above ?? (isDotted ? '' : given);
  return {
    start: isDotted ? dotted : inSuite(suite, given),
    top: inSuite(suite, top),
    patterns: [valuesOf(args, '-p', '--pattern')[0] ?? pattern],
  };
}

/** With no command to go by: each outermost package that holds tests, and each plain folder that does. */
function searchesForAll(suite: Suite): UnittestDiscovery[] {
  const packages = packagesOf(suite);
  const outermost = (folder: string): string =>
    packages.has(folder) && folder !== suite.folder && packages.has(folderOf(folder))
      ? outermost(folderOf(folder))
      : folder;
  return [...new Set(testFilesOf(suite).map((file) => outermost(folderOf(file))))].map((start) => ({
    start,
    top: packages.has(start) ? folderOf(start) : start,
    patterns: [DEFAULT_PATTERN, '*_test.py', '*_tests.py'],
  }));
}
