import path from 'node:path';
import { argumentsOf } from '../../../../languages/javascript/expressions.ts';
import type { SyntaxNode, TestDeclaration } from '../../../../languages/parse.ts';
import { groupBy, memoize } from '../../../../system/collections.ts';
import { isWithin } from '../../../../system/paths.ts';
import { writeSpliced } from '../../../../system/splice-bytes.ts';
import type { PlannedTest } from '../../../model/subject.ts';
import type { Callee } from '../../../model/values.ts';
import { applyWraps, insertion, type Wrap } from '../../../../languages/mutations/wraps.ts';
import { bindingsOf, type Sources } from '../reading/sources.ts';
import { Assertions } from './assertions.ts';
import { Body } from './body.ts';
import { callSource, type Vocabulary } from './calls.ts';
import { ScriptImports } from './imports.ts';
import { type Errand, fileFor, modelFor } from './placement.ts';
import { referenceTo } from './references.ts';
import { SettingWriter } from './setting.ts';
import { type Style, hasContext, styleOf } from './style.ts';
import { indented, type Pen, quoted } from './values.ts';

export type Knowledge = Pick<Vocabulary, 'signatureOf' | 'mayReturnNothing' | 'classNamed' | 'isPassed'> & {
  defaultNameOf(callee: Callee): string;
};

/** Gives the title of each test. */
export function writeTests(tests: PlannedTest[], errand: Errand, sources: Sources, knowledge: Knowledge): string[] {
  const placeOf = memoize((group: string) => fileFor(group, errand, sources));
  const titles = new Map<PlannedTest, string>();
  const taken = new Set<string>();
  for (const [file, members] of groupBy(tests, ({ group }) => placeOf(group))) {
    const writer = new FileWriter(file, modelFor(file, errand, sources), errand, sources, knowledge);
    for (const test of members) titles.set(test, writer.titleOf(test, taken));
    writeSpliced(path.join(sources.root, file), writer.textWith(members, titles));
  }
  return tests.map((test) => titles.get(test) as string);
}

class FileWriter {
  private readonly root: SyntaxNode | undefined;
  private readonly existing: TestDeclaration[];
  private readonly style: Style;
  private readonly imports: ScriptImports;
  private readonly setting: SettingWriter;
  private readonly bodyOf: (test: PlannedTest) => string[][];

  constructor(testFile: string, modelFile: string | undefined, errand: Errand, sources: Sources, knowledge: Knowledge) {
    const root = (this.root = sources.treeOf(testFile));
    this.existing = root ? sources.target.syntax.findTests(root) : [];
    const model = modelFile === undefined ? undefined : sources.treeOf(modelFile);
    const style = (this.style = styleOf(errand.runner, testFile, model, sources));
    const imports = (this.imports = new ScriptImports(root, style));
    // A sibling package's test shows the style, but its index is no way to reach this package's code.
    const habits = bindingsOf(isWithin(errand.package, modelFile ?? '') ? model : undefined).flatMap(
      ({ specifier }) => {
        const file = sources.resolve(modelFile ?? '', specifier);
        const carriesOver =
          !specifier.startsWith('.') || path.posix.dirname(modelFile ?? '') === path.posix.dirname(testFile);
        return file === undefined
          ? []
          : [{ file, specifier: carriesOver ? specifier : style.specifierOf(file, testFile) }];
      },
    );
    const words: Vocabulary = {
      ...knowledge,
      referenceTo: (callee) => referenceTo(callee, { sources, style, imports, testFile, habits, ...knowledge }),
      isTaken: imports.isImported,
      isTyped: style.isTyped,
    };
    const pen: Pen = {
      quote: style.quote,
      indent: style.indent,
      call: (call) => callSource(call, '', pen, words),
      path: (name) => this.setting.pathTo(name),
    };
    this.setting = new SettingWriter(errand.runner, style, imports, pen);
    const assertions = new Assertions(style, imports, pen);
    this.bodyOf = (test) => new Body(test, pen, words, assertions, this.setting).paragraphs();
  }

  /** Runners pick tests by title, so no two share one. */
  titleOf({ group, name }: PlannedTest, taken: Set<string>): string {
    const isFree = (title: string): boolean => !taken.has(title) && !this.existing.some((test) => test.name === title);
    const wanted = this.style.suiteWord && isFree(name) ? name : `${group} ${name}`;
    let title = wanted;
    for (let count = 2; !isFree(title); count++) title = `${wanted} (case ${count})`;
    taken.add(title);
    return title;
  }

  textWith(tests: PlannedTest[], titles: Map<PlannedTest, string>): string {
    // Every import is made first, so that no variable takes the name of one that a later test needs.
    tests.forEach(this.bodyOf);
    const text = this.root?.tree.text ?? '';
    const additions = [...groupBy(tests, ({ group }) => group)].map(([group, members]) =>
      this.additionOf(group, members.map((test) => this.textOf(test, titles.get(test) as string)).join('\n\n'), text),
    );
    return applyWraps(text, [...this.imports.insertions(), ...additions]);
  }

  private additionOf(group: string, tests: string, text: string): Wrap {
    const { suiteWord, indent } = this.style;
    const suite = suiteWord && this.existing.find(({ suites }) => suites[0]?.name === group)?.suites[0]?.node;
    const last = suite ? openSuiteEnd(suite) : undefined;
    if (last) return insertion(last.endIndex, `\n\n${indented(tests, indent)}`);
    const block = suiteWord ? this.declaration(suiteWord, suite ? `${group}, further cases` : group, tests) : tests;
    return insertion(text.length, `${/[^\n]$/.test(text) ? '\n' : ''}\n${block}\n`);
  }

  private textOf(test: PlannedTest, title: string): string {
    const body = this.arranged(test);
    const isAsync = test.outcome.steps.some(({ awaited }) => awaited);
    const usesContext = this.setting.usesContext && test.setting.length > 0;
    return this.declaration(this.style.testWord, title, body, isAsync, usesContext);
  }

  /** The test's statements within its setting, which is taken down even when one fails. */
  private arranged(test: PlannedTest): string {
    const { semicolon, indent } = this.style;
    const joined = (paragraphs: string[][]): string =>
      paragraphs
        .filter((lines) => lines.length > 0)
        .map((lines) => lines.map((line) => line + semicolon).join('\n'))
        .join('\n\n');
    const block = (paragraphs: string[][]): string => `{\n${indented(joined(paragraphs), indent)}\n}`;
    const [setUp, tearDown] = this.setting.arrange(test.setting);
    const body = this.bodyOf(test);
    if (tearDown.length === 0) return joined([setUp, ...body]);
    if (!this.setting.usesContext) return `${joined([setUp])}\n\ntry ${block(body)} finally ${block([tearDown])}`;
    return joined([[...setUp, `t.after(() => ${tearDown.length > 1 ? block([tearDown]) : tearDown[0]})`], ...body]);
  }

  private declaration(word: string, title: string, body: string, isAsync = false, usesContext = false): string {
    const { dialect, quote, indent, semicolon } = this.style;
    // tap would also end a test when its promise settles, but a project's parser may be older than `async`.
    const whole = dialect === 'tap' && !isAsync ? `${body}\nt.end()${semicolon}` : body;
    const callback = `${isAsync ? 'async ' : ''}(${usesContext || hasContext(dialect) ? 't' : ''})`;
    return `${this.opening(word)}(${quoted(title, quote)}, ${callback} => {\n${indented(whole, indent)}\n})${semicolon}`;
  }

  /** The function that declares a test or a suite, imported if need be. */
  private opening(word: string): string {
    const { imports } = this;
    const { dialect, runnerModule, usesImport, hasInterop } = this.style;
    if (!hasContext(dialect))
      return runnerModule && !imports.isImported(word) ? imports.need(runnerModule, word) : word;
    const known = imports.find(
      ({ specifier, imported }) => specifier === dialect && /^(\*|default|test)$/.test(imported),
    );
    const whole = usesImport ? 'default' : '*';
    if (dialect === 'ava') return known?.local ?? imports.need(dialect, whole, word);
    if (known ? known.imported === word : !hasInterop) return imports.need(dialect, word);
    return `${known?.local ?? imports.need(dialect, whole, 't')}.${word}`;
  }
}

/** The last statement of a suite that new tests can join: a plain one, with no hook to change what they see. */
function openSuiteEnd(suite: SyntaxNode): SyntaxNode | undefined {
  const body = argumentsOf(suite).at(-1)?.childForFieldName('body');
  const isPlain =
    /^\w+\(/.test(suite.text) && suite.startPosition.column === 0 && !/\b(before(Each|All)?|setup)\(/.test(suite.text);
  return isPlain && body?.type === 'statement_block' ? (body.lastNamedChild ?? undefined) : undefined;
}
