// The project's Python files as an edit sees them: what a name stands for, how the tests write things, and what to import.
import path from 'node:path';
import type { CallPlace } from '../../../../generators/generator.ts';
import type { ParsedFile, SyntaxNode } from '../../../../languages/parse.ts';
import { type PythonScope, readScope } from '../../../../languages/python/scopes.ts';
import { partsOf } from '../../../../languages/syntax/reading.ts';
import { groupBy, memoize, once } from '../../../../system/collections.ts';
import { readTextOrEmpty } from '../../../../system/files.ts';
import { isWithin } from '../../../../system/paths.ts';
import type { TestIndex } from '../../../amplify/seeds.ts';
import { reference } from '../writing/source.ts';

export interface PythonModule {
  path: string;
  /** By which it is imported. */
  name: string;
  root: SyntaxNode;
  scope: PythonScope;
}

/** A top-level name, and the module that defines it. */
export interface ModuleMember {
  module: PythonModule;
  name: string;
}

const MAX_READ = 3000;
const MAX_PARSED = 8;
const MAX_HOPS = 3;
const MAX_EXPRESSION = 240;
const BUILTINS = /^(str|int|bytes|dict|list|set|\w*Error|Exception)$/;

/** The most frequent first, and of those the shortest. */
export const byFrequency = (texts: string[]): string[] =>
  [...groupBy(texts, (text) => text)]
    .sort(([one, ones], [other, others]) => others.length - ones.length || one.length - other.length)
    .map(([text]) => text);

/** The identifiers that are variables, and not attributes or keywords. */
export const variablesIn = (node: SyntaxNode): SyntaxNode[] =>
  node
    .descendantsOfType('identifier')
    .filter((name) => !['attribute', 'name'].some((field) => name.parent?.childForFieldName(field) === name));

export const onOneLine = ({ text }: SyntaxNode): string =>
  text
    .replace(/(?<=[([{])\s*\n\s*/g, '')
    .replace(/,?\s*\n\s*(?=[)\]}])/g, '')
    .replace(/\s*\n\s*/g, ' ');

export class Codebase {
  /** The target's. */
  readonly own: PythonModule;
  readonly place: CallPlace;
  /** The names that edits have used, each with the reference that imports it. */
  readonly borrowed = new Map<string, string>();
  /** The module that each of those comes from. */
  private readonly lenders = new Map<string, string>();
  private readonly source: ParsedFile;
  /** The test files with what this run has added so far, read before the copy holds any candidate. */
  private readonly tests: Map<string, string>;
  private readonly testFolder: string;
  private readonly files: Set<string>;
  /** The folders that modules are imported from, each with its slash. */
  private readonly roots: string[];

  constructor(source: ParsedFile, name: string, testFile: string, place: CallPlace, tests: TestIndex) {
    this.source = source;
    this.tests = new Map([...tests.texts, [testFile, readTextOrEmpty(place.tree.root, testFile)]]);
    this.place = place;
    this.testFolder = path.posix.dirname(testFile);
    this.own = { path: source.path, name, root: source.root, scope: readScope(source.root) };
    this.files = new Set(place.snapshot.files.flatMap((file) => (file.path.endsWith('.py') ? file.path : [])));
    const ownRoot = source.path.slice(0, Math.max(0, source.path.lastIndexOf(name.replaceAll('.', '/'))));
    this.roots = [ownRoot, path.posix.join(place.suite.folder, '/').replace(/^\.?\//, ''), ''];
  }

  /** Other files come from the user's tree, since the copy's hold probes. */
  textOf = memoize(
    (file: string): string => this.tests.get(file) ?? readTextOrEmpty(this.place.project.repository.root, file),
  );

  testFiles = once((): string[] =>
    this.place.snapshot.files
      .filter(({ role, path: file }) => role === 'test' && this.files.has(file))
      .flatMap(({ path: file }) => (isWithin(this.place.suite.folder, file) ? file : []))
      .slice(0, MAX_READ),
  );

  filesNamed = (pattern: RegExp): string[] => [...this.files].filter((file) => pattern.test(file));

  parse = (text: string): SyntaxNode => this.source.syntax.parse(text, '.py');

  moduleAt = memoize((file: string): PythonModule => {
    if (file === this.own.path) return this.own;
    const root = this.parse(this.textOf(file));
    const start = this.roots.find((folder) => file.startsWith(folder))?.length;
    const name = file.slice(start).replace(/(\/__init__)?\.py$/, '');
    return { path: file, name: name.replaceAll('/', '.'), root, scope: readScope(root) };
  });

  moduleNamed(name: string): PythonModule | undefined {
    const stems = this.roots.map((folder) => folder + name.replaceAll('.', '/'));
    const file = stems.flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`]).find((each) => this.files.has(each));
    return file === undefined ? undefined : this.moduleAt(file);
  }

  /** A dotted name with its first part as the module imported it. Undefined if that part is no import. */
  fullName(dotted: string, { scope, path: file, name }: PythonModule): string | undefined {
    const [head = '', ...rest] = dotted.split('.');
    const isPackage = [...scope.imports.keys()].some((key) => key.startsWith(`${head}.`));
    const [, dots = '', origin] = /^(\.*)(.+)$/.exec(scope.imports.get(head) ?? (isPackage ? head : '')) ?? [];
    if (origin === undefined) return undefined;
    const ups = dots.length - (origin.includes('.') ? 0 : 1) - (file.endsWith('__init__.py') ? 1 : 0);
    const above = dots ? name.split('.').slice(0, ups > 0 ? -ups : undefined) : [];
    return [...above, origin, ...rest].join('.');
  }

  /** Undefined for what is not the project's. */
  definitionOf(dotted: string, module: PythonModule, hops = 0): ModuleMember | undefined {
    const { functions, classes, values } = module.scope;
    if ([functions, classes, values].some((names) => names.has(dotted))) return { module, name: dotted };
    const [, owner, name = ''] = /^(.+)\.(\w+)$/.exec(this.fullName(dotted, module) ?? '') ?? [];
    const next = owner && hops < MAX_HOPS ? this.moduleNamed(owner) : undefined;
    return next && this.definitionOf(name, next, hops + 1);
  }

  /** For a name that a test file has yet to import. */
  definitionOfBorrowed(name: string): ModuleMember | undefined {
    const lender = this.moduleNamed(this.lenders.get(name) ?? '');
    return lender && this.definitionOf(name, lender);
  }

  /** Has a test file that uses the name import it from a module. */
  import(module: string, name: string): string {
    this.borrowed.set(name, reference(module, name));
    this.lenders.set(name, module);
    return name;
  }

  importModule(name: string): string {
    this.borrowed.set(name, reference(name, ''));
    return name;
  }

  /** Has a test file that uses the dotted name get it where `module` does. */
  borrow(dotted: string, module = this.own): string {
    const [head = ''] = dotted.split('.');
    const written = module.scope.imports.get(head);
    const isBeside = written?.startsWith('.') && module !== this.own && module.path.startsWith(`${this.testFolder}/`);
    const full = isBeside && !module.path.includes('/', this.testFolder.length + 1) ? written : undefined;
    const [, owner, member] = /^(?:(\.*\w.*)\.)?(\w+)$/.exec(full ?? this.fullName(head, module) ?? '') ?? [];
    if (member === head && owner === undefined) this.importModule(head);
    else if (member === head && owner) this.import(owner, head);
    else if (written !== undefined || this.definitionOf(head, module)) this.import(module.name, head);
    return dotted;
  }

  /** The call that the tests most often write, of those that start with `mark` and need no variable but the `known` members. */
  usualCall(mark: RegExp, known: string[] = [], leastArguments = 0): string | undefined {
    const fits = (call: SyntaxNode): boolean =>
      call.text.search(mark) === 0 && partsOf(call.childForFieldName('arguments')).length >= leastArguments;
    const modules = this.testFiles()
      .filter((file) => mark.test(this.textOf(file)))
      .slice(0, MAX_PARSED)
      .map(this.moduleAt);
    const found = modules.flatMap((module) => {
      const isFree = (name: SyntaxNode): boolean =>
        BUILTINS.test(name.text) ||
        known.includes(name.parent?.text ?? '') ||
        this.fullName(name.text, module) !== undefined;
      return module.root
        .descendantsOfType('call')
        .filter(fits)
        .filter((node) => onOneLine(node).length < MAX_EXPRESSION && !/#|"""/.test(node.text))
        .flatMap((node) => (variablesIn(node).every(isFree) ? { node, module } : []));
    });
    const [text] = byFrequency(found.map(({ node }) => onOneLine(node)));
    const first = found.find(({ node }) => onOneLine(node) === text);
    for (const name of first ? variablesIn(first.node) : []) this.borrow(name.text, first?.module);
    return text;
  }
}
