import fs from 'node:fs';
import path from 'node:path';
import type { ParsedFile } from '../../../languages/parse.ts';
import { readScope } from '../../../languages/python/scopes.ts';
import { survey } from '../../../languages/syntax/survey.ts';
import { settingsModuleOf } from '../../../runners/django/command.ts';
import { pythonFor } from '../../../runners/python/python.ts';
import { memoize } from '../../../system/collections.ts';
import { readTextIfPresent } from '../../../system/files.ts';
import type { Brief } from '../../../generators/brief.ts';
import type { CallPlace } from '../../../generators/generator.ts';
import type { Mutant } from '../../../verify/mutants/mutants.ts';
import type { GeneratorLanguage } from '../language.ts';
import type { Subject } from '../../model/subject.ts';
import type { Callee, Value } from '../../model/values.ts';
import { startHarness } from '../../harness/harness.ts';
import { readmeOf, textsIn } from '../../inputs/readme.ts';
import { parsed, readExamples, someFiles } from '../../reading/examples.ts';
import { constantsIn } from '../../reading/literals.ts';
import { PythonCatalogue } from './catalogue.ts';
import type { PythonLoaded, PythonOutcome } from './messages.ts';
import { branchesIn, namingFor } from './naming.ts';
import { doubtAbout } from './reading/doubts.ts';
import { calleesOf, snippetsOf } from './reading/examples.ts';
import { moduleNameOf } from './reading/module-name.ts';
import { notation } from './reading/notation.ts';
import { sideEffectOf } from './reading/side-effects.ts';
import { NEEDS, runtimeFor } from './runtime.ts';
import { breaksOn } from './writing/assertions.ts';
import { callsInBrief } from './writing/body.ts';
import { sourceOf, unqualified } from './writing/source.ts';
import { writeTests } from './writing/test-file.ts';

const ODDITIES: Value[] = [
  { kind: 'code', of: 'bytes', text: 'b"hello"' },
  { kind: 'code', of: 'function', text: 'lambda value: value' },
  { kind: 'list', of: 'tuple', items: ['1', '2'].map((text) => ({ kind: 'number', text })) },
];

export const python: GeneratorLanguage = {
  read(file) {
    const scope = readScope(file.root);
    const { functions } = survey(file);
    return {
      sideEffectOf: (target) => sideEffectOf(target, scope, functions),
      doubtAbout: (target) => doubtAbout(target, scope, functions),
    };
  },
  needs: NEEDS,
  open,
  async amplifier(file, testFile, place, tests) {
    const { amplifierFor } = await import('./amplify/index.ts');
    return amplifierFor(file, (await homeOf(file, testFile, place)).module, testFile, place, tests);
  },
};

/** Where a file is imported from, and by which Python. */
interface ModuleHome extends ReturnType<typeof moduleNameOf> {
  root: string;
  program: string;
  tests: string[];
  read(file: string): string;
}

async function homeOf(file: ParsedFile, testFile: string, place: CallPlace): Promise<ModuleHome> {
  const root = fs.realpathSync(place.tree.root);
  const { program, env } = await pythonFor({ ...place.tree, root }, place.suite.folder);
  const read = (each: string): string => (each.endsWith('.py') && readTextIfPresent(path.join(root, each))) || '';
  const tests = someFiles([testFile, ...place.snapshot.testsUsing(file.path)]);
  const name = moduleNameOf(path.join(root, file.path), {
    folder: path.join(root, place.suite.folder),
    pythonPath: env.PYTHONPATH?.split(path.delimiter).filter(Boolean) ?? [],
    testFile: path.join(root, testFile),
    tests: tests.map(read).join('\n'),
  });
  return { ...name, root, program, tests, read };
}

async function open(
  brief: Brief,
  file: ParsedFile,
  mutants: Mutant[],
  place: CallPlace,
): Promise<Omit<Subject, 'needs'>> {
  const { root, program, module, paths, tests, read } = await homeOf(file, brief.test_file, place);
  const catalogue = new PythonCatalogue();
  const { suite, tree } = place;
  const djangoSettings = suite.runner === 'django' ? settingsModuleOf({ ...suite, root: tree.origin }) : undefined;
  const runtime = runtimeFor(program, { paths, module, text: file.text, djangoSettings }, catalogue);
  const { harness, loaded } = await startHarness<PythonLoaded, PythonOutcome>(runtime, file.path, mutants, place);
  catalogue.learn(loaded);
  const { entries, conditions } = loaded;
  const { membersOf, signatureOf } = catalogue;
  const running = { membersOf, signatureOf, run: harness.run };
  const { examples, samples } = await readExamples(notation, calleesOf(loaded, running), {
    brief,
    tests,
    snippets: snippetsOf(loaded, file.path, running),
    treeOf: memoize((each: string) => (each === file.path ? file.root : parsed(file, read(each)))),
    parse: (code) => parsed(file, code),
  });
  catalogue.widenFor(examples);
  const readme = readmeOf(brief.package, place);
  return {
    ...harness,
    entries,
    ...running,
    ...constantsIn(notation, file.root),
    examples,
    samples,
    texts: textsIn((readme && readTextIfPresent(path.join(root, readme))) || ''),
    branches: branchesIn(file, conditions),
    naming: namingFor(catalogue),
    oddities: ODDITIES,
    breaksOn: (expected, actual) => breaksOn(expected, actual, catalogue),
    show: (value) => unqualified(sourceOf(value, catalogue)),
    showCalls: (calls) => unqualified(callsInBrief(calls, catalogue)),
    nameOf: ({ module, path }, type) => (module === undefined ? [type?.replace(/:\d+$/, ''), ...path] : path).join('.'),
    write: (tests) => writeTests(tests, brief, root, catalogue, { module, names: namesIn(module, entries) }),
  };
}

const namesIn = (module: string, entries: Callee[]): Set<string> =>
  new Set(entries.flatMap(({ path, source }) => (source === [module, ...path].join('.') ? path.slice(0, 1) : [])));
