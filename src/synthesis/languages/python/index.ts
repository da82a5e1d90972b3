import fs from 'node:fs';
import path from 'node:path';
import type { ParsedFile } from '../../../languages/parse.ts';
import { readScope } from '../../../languages/python/scopes.ts';
import { survey } from '../../../languages/syntax/survey.ts';
import { settingsModuleOf } from '../../../runners/django/command.ts';
import { pythonFor } from '../../../runners/python/python.ts';
import { readTextIfPresent } from '../../../system/files.ts';
import type { Brief } from '../../../generators/brief.ts';
import type { CallPlace } from '../../../generators/generator.ts';
import type { GeneratorLanguage, Subject } from '../../model/subject.ts';
import type { Callee, Value } from '../../model/values.ts';
import { outsideOf } from '../../harness/outside.ts';
import { readmeOf, textsIn } from '../../inputs/readme.ts';
import { Catalogue } from './catalogue.ts';
import type { InitMessage } from './messages.ts';
import { branchesIn, namingFor } from './naming.ts';
import { doubtAbout } from './reading/doubts.ts';
import { moduleNameOf } from './reading/module-name.ts';
import { sideEffectOf } from './reading/side-effects.ts';
import { Session } from './session.ts';
import { breaksOn } from './writing/assertions.ts';
import { callsInBrief } from './writing/body.ts';
import { sourceOf, unqualified } from './writing/source.ts';
import { writeTests } from './writing/test-file.ts';

const MAX_FILES_READ = 8;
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
  open,
};

async function open(brief: Brief, file: ParsedFile, place: CallPlace): Promise<Subject> {
  const root = fs.realpathSync(place.tree.root);
  const folder = path.join(root, place.suite.folder);
  const { program, env } = await pythonFor({ ...place.tree, root }, place.suite.folder);
  const sources = sourcesFor(brief, place);
  const { module, paths } = moduleNameOf(path.join(root, file.path), {
    folder,
    pythonPath: env.PYTHONPATH?.split(path.delimiter).filter(Boolean) ?? [],
    testFile: path.join(root, brief.test_file),
    tests: sources
      .map(({ from, file }) => (from === 'test' && readTextIfPresent(path.join(root, file))) || '')
      .join('\n'),
  });
  const catalogue = new Catalogue();
  const { suite, tree } = place;
  const djangoSettings = suite.runner === 'django' ? settingsModuleOf({ ...suite, root: tree.origin }) : undefined;
  const outside = await outsideOf(place);
  const init = { root, paths, module, file: file.path, text: file.text, sources, outside, djangoSettings };
  const session = new Session(place.tree, program, folder, init, catalogue);
  const { entries, constants, patterns, conditions, examples, samples } = await session.start();
  catalogue.widenFor(examples);
  const readme = readmeOf(brief.package, place);
  return {
    entries,
    constants,
    patterns,
    examples,
    samples,
    texts: textsIn((readme && readTextIfPresent(path.join(root, readme))) || ''),
    branches: branchesIn(file, conditions),
    naming: namingFor(catalogue),
    oddities: ODDITIES,
    membersOf: catalogue.membersOf,
    signatureOf: catalogue.signatureOf,
    run: (cases, edit) => session.run(cases, edit),
    runTogether: (cases) => session.runTogether(cases),
    breaksOn: (expected, actual) => breaksOn(expected, actual, catalogue),
    show: (value) => unqualified(sourceOf(value, catalogue)),
    showCalls: (calls) => unqualified(callsInBrief(calls, catalogue)),
    nameOf: ({ module, path }, type) => (module === undefined ? [type?.replace(/:\d+$/, ''), ...path] : path).join('.'),
    write: (tests) => writeTests(tests, brief, root, catalogue, { module, names: namesIn(module, entries) }),
    close: () => session.close(),
  };
}

const namesIn = (module: string, entries: Callee[]): Set<string> =>
  new Set(entries.flatMap(({ path, source }) => (source === [module, ...path].join('.') ? path.slice(0, 1) : [])));

function sourcesFor(brief: Brief, { snapshot }: CallPlace): InitMessage['sources'] {
  const { file } = brief.target;
  const some = (files: string[]): string[] =>
    [...new Set(files)].filter((each) => each.endsWith('.py')).slice(0, MAX_FILES_READ);
  const tests = some([brief.test_file, ...snapshot.testsUsing(file)]);
  const callers = some([file, ...brief.callers.map((caller) => caller.file)]).filter((each) => !tests.includes(each));
  return [
    ...tests.map((each) => ({ from: 'test' as const, file: each })),
    ...callers.map((each) => ({ from: 'caller' as const, file: each })),
  ];
}
