import type { ParsedFile } from '../../../languages/parse.ts';
import { survey } from '../../../languages/syntax/survey.ts';
import type { Brief } from '../../../generators/brief.ts';
import type { CallPlace } from '../../../generators/generator.ts';
import type { Mutant } from '../../../verify/mutants/mutants.ts';
import type { GeneratorLanguage, Reading } from '../language.ts';
import type { Example, Subject } from '../../model/subject.ts';
import { type Call, type Callee, keyOf } from '../../model/values.ts';
import { startHarness } from '../../harness/harness.ts';
import { readExamples, type Snippet, snippetsIn, someFiles } from '../../reading/examples.ts';
import { constantsIn } from '../../reading/literals.ts';
import { ScriptCatalogue } from './catalogue.ts';
import { Program } from './compile.ts';
import { doubtsIn } from './reading/doubts.ts';
import { heirsOf } from './reading/heirs.ts';
import { codeValue, notation } from './reading/notation.ts';
import { readmeOf, textsIn } from '../../inputs/readme.ts';
import { testsImporting } from './reading/related-tests.ts';
import { sideEffectOf } from './reading/side-effects.ts';
import { Signatures } from './reading/signatures.ts';
import { Sources } from './reading/sources.ts';
import { NAMING } from './naming.ts';
import type { ScriptLoaded, ScriptOutcome } from './executor/messages.ts';
import { NEEDS, runtimeFor } from './runtime.ts';
import { callSource, type Vocabulary } from './writing/calls.ts';
import { writeTests } from './writing/test-file.ts';
import { type Pen, sourceOf } from './writing/values.ts';

const ODDITIES = [codeValue('/^a/', 'pattern'), codeValue('(value) => value')];

export const javascript: GeneratorLanguage = {
  read(file, view) {
    const sources = new Sources(view.project.repository.root, file, view);
    const { functions } = survey(file);
    let doubts: Reading['doubtAbout'] | undefined;
    return {
      sideEffectOf: (target) => sideEffectOf(target, sources, functions),
      doubtAbout: (target) => (doubts ??= doubtsIn(sources, functions))(target),
    };
  },
  needs: NEEDS,
  open,
  amplifier: async (file, _, place, tests) => (await import('./amplify/index.ts')).amplifierFor(file, place, tests),
};

async function open(
  brief: Brief,
  file: ParsedFile,
  mutants: Mutant[],
  place: CallPlace,
): Promise<Omit<Subject, 'needs'>> {
  const sources = new Sources(place.tree.root, file, place);
  const signatures = new Signatures(sources, place.tree);
  for (const [name, home] of heirsOf(sources, place, brief.package)) signatures.types.classes.set(name, home);
  const surfaces = [...new Set([file.path, ...signatures.classesTaken().values()])];
  const program = new Program(sources, [...surfaces, ...signatures.types.enumFiles], mutants);
  const members = new Map<string, Callee[]>();
  const runtime = runtimeFor(program, surfaces, members);
  const { harness, loaded } = await startHarness<ScriptLoaded, ScriptOutcome>(runtime, file.path, mutants, place);
  const catalogue = new ScriptCatalogue(loaded.entries, sources, program, signatures);
  const { signatureOf, mayReturnNothing, classNamed, nameOf, defaultNameOf } = catalogue;
  const readme = readmeOf(brief.package, place);
  const related = testsImporting(brief, place, sources);
  const tests = someFiles([brief.test_file, ...related, ...place.snapshot.testsUsing(file.path)]);
  const docs = (readme && sources.read(readme)) || '';
  const { examples, samples } = await readExamples(notation, catalogue, {
    brief,
    tests,
    snippets: snippetsOf(file, readme, docs),
    treeOf: sources.treeOf,
    parse: (code) => sources.parse(code),
  });
  const { constants, patterns } = constantsIn(notation, file.root);
  const knowledge = { signatureOf, mayReturnNothing, classNamed, defaultNameOf, isPassed: passedIn(examples) };
  const words: Vocabulary = { ...knowledge, referenceTo: nameOf, isTaken: () => false, isTyped: false };
  const pen: Pen = {
    quote: "'",
    indent: '',
    path: (name) => name || 'folder',
    call: (call) => callSource(call, '', pen, words),
  };
  const oneLine = (text: string): string => text.replace(/,?\n(?=[\]}])/g, ' ').replaceAll('\n', ' ');
  const showCalls = (calls: Call[]): string => {
    const chained = (call: Call, at: number): string => ((call.on ?? at - 1) === at - 1 ? '' : ', then ');
    return oneLine(calls.map((call, at) => chained(call, at) + callSource(call, '', pen, words)).join(''));
  };
  return {
    ...harness,
    entries: catalogue.entries,
    membersOf: (type) => members.get(type) ?? [],
    signatureOf,
    nameOf,
    naming: NAMING,
    constants,
    patterns: [...patterns, ...loaded.patterns.map((source) => ({ source, line: 0 }))],
    texts: textsIn(docs),
    branches: program.tracing.branches,
    examples,
    samples,
    oddities: ODDITIES,
    show: (value) => oneLine(sourceOf(value, pen)),
    showCalls,
    write: async (planned) => writeTests(planned, { ...brief, related }, sources, knowledge),
  };
}

function passedIn(examples: Example[]): Vocabulary['isPassed'] {
  const calls = examples.flatMap((example) => example.calls);
  const passed = new Set(calls.flatMap(({ callee, args }) => args.map((arg, at) => keyOf([callee.source, at, arg]))));
  return ({ source }, index, value) => passed.has(keyOf([source, index, value]));
}

/** From the file's comments and the README. */
function snippetsOf({ root, path }: ParsedFile, readme = '', docs: string): Snippet[] {
  const marks = /^([jt]sx?|javascript|typescript)$/;
  const inComments = root
    .descendantsOfType('comment')
    .flatMap(({ text, line }) => snippetsIn(text.replace(/\*\/$/, '').replace(/^[ \t]*\* ?/gm, ''), path, line, marks));
  return [...inComments, ...snippetsIn(docs, readme, 1, marks)];
}
