import path from 'node:path';
import type { ParsedFile } from '../../../languages/parse.ts';
import type { Brief } from '../../brief.ts';
import type { CallPlace } from '../../generator.ts';
import type { Case } from '../model/cases.ts';
import type { Example, LanguagePart, Subject } from '../model/subject.ts';
import { Catalogue } from './catalogue.ts';
import { Program } from './compile.ts';
import { ExampleReader } from './reading/examples.ts';
import { codeValue, constantsIn } from './reading/literals.ts';
import { testsImporting } from './reading/related-tests.ts';
import { sideEffectOf } from './reading/side-effects.ts';
import { Signatures } from './reading/signatures.ts';
import { Sources } from './reading/sources.ts';
import { Session } from './session.ts';
import { callSource, type Vocabulary } from './writing/body.ts';
import { writeTests } from './writing/test-file.ts';
import { type Pen, sourceOf } from './writing/values.ts';

const MAX_FILES_READ = 12;
const ODDITIES = [codeValue('/^a/', 'pattern'), codeValue('(value) => value')];

export const javascript: LanguagePart = {
  sideEffectOf: async (target, file, survey) =>
    sideEffectOf(target, new Sources(survey.project.repository.root, file, survey)),
  open,
};

async function open(brief: Brief, file: ParsedFile, place: CallPlace): Promise<Subject> {
  const sources = new Sources(place.tree.root, file, place);
  const signatures = new Signatures(sources);
  const surfaces = [...new Set([file.path, ...signatures.classesTaken().values()])];
  const program = new Program(sources, [...surfaces, ...signatures.types.enumFiles]);
  const session = new Session(program, file.path, surfaces, place);
  const catalogue = new Catalogue(await session.start(), sources, program, signatures);
  const { signatureOf, mayReturnNothing, classNamed, nameOf, defaultNameOf } = catalogue;
  const knowledge = { signatureOf, mayReturnNothing, classNamed, defaultNameOf };
  const words: Vocabulary = { ...knowledge, referenceTo: nameOf, isTaken: () => false, isTyped: false };
  const pen: Pen = { quote: "'", indent: '', call: (call) => callSource(call, '', pen, words) };
  const oneLine = (text: string): string => text.replace(/,?\n(?=[\]}])/g, ' ').replaceAll('\n', ' ');
  const showCalls = (calls: Case): string => {
    const chained = (call: Case[number], at: number): string => ((call.on ?? at - 1) === at - 1 ? '' : ', then ');
    return oneLine(calls.map((call, at) => chained(call, at) + callSource(call, '', pen, words)).join(''));
  };
  const related = testsImporting(brief, place, sources);
  return {
    entries: catalogue.entries,
    membersOf: (type) => session.members.get(type) ?? [],
    signatureOf,
    nameOf,
    ...constantsIn(file.root),
    branches: program.tracing.branches,
    examples: examplesFor(brief, place, related, new ExampleReader(sources, catalogue)),
    oddities: ODDITIES,
    run: (cases, edit) => session.run(cases, edit),
    runTogether: (cases) => session.run(cases, undefined, true),
    show: (value) => oneLine(sourceOf(value, pen)),
    showCalls,
    write: async (tests) => writeTests(tests, { ...brief, related }, sources, knowledge),
    close: () => session.close(),
  };
}

function examplesFor(brief: Brief, { snapshot }: CallPlace, related: string[], reader: ExampleReader): Example[] {
  const { file } = brief.target;
  const some = (files: string[]): string[] => [...new Set(files)].slice(0, MAX_FILES_READ);
  const tests = some([brief.test_file, ...related, ...snapshot.testsOf(file)]);
  const callers = some([file, ...brief.callers.map((caller) => caller.file)]).filter(
    (caller) => !tests.includes(caller),
  );
  const readme = snapshot.files.find((other) => /^readme\.md$/i.test(path.posix.relative(brief.package, other.path)));
  return [
    ...[file, ...(readme ? [readme.path] : [])].flatMap((docs) => reader.inDocs(docs)),
    ...tests.flatMap((test) => reader.inCode(test, 'test')),
    ...callers.flatMap((caller) => reader.inCode(caller, 'caller')),
  ];
}
