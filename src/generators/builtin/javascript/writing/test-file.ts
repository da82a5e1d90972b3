import path from 'node:path';
import { argumentsOf } from '../../../../languages/javascript/expressions.ts';
import { groupBy } from '../../../../languages/pairing/repo-files.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { writeAtomically } from '../../../../system/files.ts';
import type { Brief } from '../../../brief.ts';
import type { Callee } from '../../model/cases.ts';
import { PINS_NOTE, type PlannedTest } from '../../model/subject.ts';
import { applyWraps, type Wrap } from '../instrument.ts';
import { bindingsOf, type Sources } from '../reading/sources.ts';
import { Assertions } from './assertions.ts';
import { bodyOf, callSource, type Vocabulary } from './body.ts';
import { Imports } from './imports.ts';
import { referenceTo } from './references.ts';
import { type Style, styleOf } from './style.ts';
import { indented, type Pen, quoted } from './values.ts';

export type Knowledge = Pick<Vocabulary, 'signatureOf' | 'mayReturnNothing' | 'classNamed'> & {
  defaultNameOf(callee: Callee): string;
};

/** Under another framework new tests would not run, and under mocks or a browser they would not see what the search saw. */
const OTHER_FRAMEWORK = /['"](tap|tape|ava|uvu|qunit|@playwright\/test|node-tap)['"]/;
const OTHER_WORLD =
  /\b(vi|jest|mock)\.(mock|doMock|module|unstable_mockModule)\(|^(beforeEach|beforeAll|before)\([^]*?(useFakeTimers|spyOn|stub)|\.only\(/m;

/** Adds the tests to the brief's file, or where that would not do, to a new file beside it. Gives their titles. */
export function writeTests(tests: PlannedTest[], brief: Brief, sources: Sources, knowledge: Knowledge): string[] {
  const testFile = usableFile(brief.test_file, sources);
  const root = sources.treeOf(testFile);
  const usable = (file: string | undefined): file is string =>
    file !== undefined && sources.treeOf(file) !== undefined && !OTHER_FRAMEWORK.test(sources.read(file) ?? '');
  const modelFile = [testFile, brief.test_file, brief.sample?.file].find(usable);
  const model = modelFile === undefined ? undefined : sources.treeOf(modelFile);
  const style = styleOf(brief.runner, testFile, model, sources);
  const imports = new Imports(root, style);
  const habits = bindingsOf(model).flatMap(({ specifier }) => {
    const file = sources.resolve(modelFile ?? '', specifier);
    const carriesOver =
      !specifier.startsWith('.') || path.posix.dirname(modelFile ?? '') === path.posix.dirname(testFile);
    return file === undefined ? [] : [{ file, specifier: carriesOver ? specifier : style.specifierOf(file, testFile) }];
  });
  const words: Vocabulary = {
    ...knowledge,
    referenceTo: (callee) => referenceTo(callee, { sources, style, imports, testFile, habits, ...knowledge }),
    isTaken: imports.isImported,
    isTyped: style.isTyped,
  };
  const pen: Pen = { quote: style.quote, indent: style.indent, call: (call) => callSource(call, '', pen, words) };
  const assertions = new Assertions(style, imports, pen);
  const runnerWord = (word: string): string => {
    const isDefault = imports.isImported(word) || !style.runnerModule;
    return isDefault ? word : imports.need(style.runnerModule as string, word);
  };

  const existing = root ? sources.target.syntax.findTests(root) : [];
  const titles = uniqueTitles(
    tests,
    style,
    existing.map(({ name }) => name),
  );
  // Every import is made first, so that no variable takes the name of one that a later test needs.
  for (const { calls, outcome } of tests) bodyOf(calls, outcome, pen, words, assertions);
  const textOf = (test: PlannedTest): string => {
    const paragraphs = bodyOf(test.calls, test.outcome, pen, words, assertions).filter((lines) => lines.length > 0);
    const body = paragraphs.map((lines) => lines.map((line) => line + style.semicolon).join('\n')).join('\n\n');
    const start = `${runnerWord(style.testWord)}(${quoted(titles[tests.indexOf(test)] as string, style.quote)}`;
    const isAsync = test.outcome.steps.some(({ awaited }) => awaited);
    return `${start}, ${isAsync ? 'async ' : ''}() => {\n${indented(test.pins ? `// ${PINS_NOTE}\n${body}` : body, style.indent)}\n})${style.semicolon}`;
  };

  const text = root?.tree.text ?? '';
  const additions = [...groupBy(tests, ({ group }) => group)].map(([group, members]): Wrap => {
    const written = members.map(textOf).join('\n\n');
    const suite = style.suiteWord && existing.find(({ suites }) => suites[0]?.name === group)?.suites[0]?.node;
    const last = suite ? openSuiteEnd(suite) : undefined;
    if (last)
      return { start: last.endIndex, end: last.endIndex, before: `\n\n${indented(written, style.indent)}`, after: '' };
    const title = quoted(suite ? `${group}, further cases` : group, style.quote);
    const block = style.suiteWord
      ? `${runnerWord(style.suiteWord)}(${title}, () => {\n${indented(written, style.indent)}\n})${style.semicolon}`
      : written;
    return {
      start: text.length,
      end: text.length,
      before: `${/[^\n]$/.test(text) ? '\n' : ''}\n${block}\n`,
      after: '',
    };
  });
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const wraps = [...imports.insertions(), ...additions].map((wrap) => ({
    ...wrap,
    before: wrap.before.replaceAll('\n', newline),
  }));
  writeAtomically(path.join(sources.root, testFile), applyWraps(text, wraps));
  return titles;
}

function usableFile(suggested: string, sources: Sources): string {
  for (let count = 1; ; count++) {
    const file =
      count === 1 ? suggested : suggested.replace(/([-_.](test|spec))?\.\w+$/, `-cases${count > 2 ? count - 1 : ''}$&`);
    const text = sources.read(file);
    if (text === undefined || (sources.treeOf(file) && !OTHER_FRAMEWORK.test(text) && !OTHER_WORLD.test(text)))
      return file;
  }
}

/** The last statement of a suite that new tests can join: a plain one, with no hook to change what they see. */
function openSuiteEnd(suite: SyntaxNode): SyntaxNode | undefined {
  const body = argumentsOf(suite).at(-1)?.childForFieldName('body');
  const isPlain =
    /^\w+\(/.test(suite.text) && suite.startPosition.column === 0 && !/\b(before(Each|All)?|setup)\(/.test(suite.text);
  return isPlain && body?.type === 'statement_block' ? (body.lastNamedChild ?? undefined) : undefined;
}

/** Runners pick tests by title, so no two in the file share one. */
function uniqueTitles(tests: PlannedTest[], { suiteWord }: Style, existing: string[]): string[] {
  const taken = new Set(existing);
  return tests.map(({ group, name }) => {
    const wanted = suiteWord && !taken.has(name) ? name : `${group} ${name}`;
    let title = wanted;
    for (let count = 2; taken.has(title); count++) title = `${wanted} (case ${count})`;
    taken.add(title);
    return title;
  });
}
