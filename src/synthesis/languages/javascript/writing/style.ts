import path from 'node:path';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { isEsModule, isTypeScript } from '../compile.ts';
import { type Binding, bindingsOf, type Sources } from '../reading/sources.ts';

export type Dialect = 'expect' | 'chai' | 'assert' | 'jasmine' | 'ava' | 'tap';

/** How the project writes its tests, or failing that its code. */
export interface Style {
  quote: string;
  semicolon: string;
  indent: string;
  isTyped: boolean;
  usesImport: boolean;
  /** Whether a CommonJS module can be imported as a default. TypeScript needs `esModuleInterop` for that. */
  hasInterop: boolean;
  dialect: Dialect;
  /** For ava and tap, see `opening` in test-file.ts. */
  testWord: string;
  /** Undefined where tests stand alone. */
  suiteWord: string | undefined;
  /** Where those words and `expect` come from, unless they are globals. */
  runnerModule: string | undefined;
  /** The specifier by which `from` imports `file`. */
  specifierOf(file: string, from: string): string;
}

const RUNNER_MODULES = /^(vitest|@jest\/globals|mocha|node:test|bun:test)$/;

/** `model` is the test file itself, or another of the project's. */
export function styleOf(runner: string, testFile: string, model: SyntaxNode | undefined, sources: Sources): Style {
  const { target } = sources;
  const text = (model ?? target.root).tree.text;
  const bindings = bindingsOf(model);
  const strings = (model ?? target.root).descendantsOfType('string').filter(({ isNamed }) => isNamed);
  const statements = (model ?? target.root).descendantsOfType([
    'expression_statement',
    'return_statement',
    'import_statement',
    'lexical_declaration',
  ]);
  const isMostly = (nodes: SyntaxNode[], test: (text: string) => boolean): boolean =>
    nodes.filter((node) => test(node.text)).length * 2 > nodes.length;
  return {
    quote: isMostly(strings, (string) => string.startsWith('"')) ? '"' : "'",
    semicolon: isMostly(statements, (statement) => !statement.endsWith(';')) ? '' : ';',
    indent: /^(\t| {2,4})(?=[^\s*])/m.exec(text)?.[1] ?? '  ',
    isTyped: isTypeScript(testFile),
    usesImport: usesImport(testFile, model, sources),
    hasInterop: !isTypeScript(testFile) || hasInterop(nearest(testFile, 'tsconfig.json', sources)),
    dialect: dialectOf(runner, bindings, text, hasOnlyChaiTypes(testFile, sources)),
    ...wordsOf(runner, model && text),
    runnerModule: runnerModuleOf(runner, bindings, model),
    specifierOf: (file, from) =>
      specifierOf(file, from, [...bindings, ...sources.bindingsIn(target.path)], runner, sources),
  };
}

/** These hand each test a `t` that has the assertions, and know no suites. */
export const hasContext = (runner: string): runner is 'ava' | 'tap' => runner === 'ava' || runner === 'tap';

function wordsOf(runner: string, model: string | undefined): Pick<Style, 'testWord' | 'suiteWord'> {
  if (hasContext(runner)) return { testWord: 'test', suiteWord: undefined };
  if (runner === 'jasmine') return { testWord: 'it', suiteWord: 'describe' };
  if (model === undefined)
    return { testWord: runner === 'mocha' ? 'it' : 'test', suiteWord: runner === 'node:test' ? undefined : 'describe' };
  const count = (pattern: RegExp): number => model.match(pattern)?.length ?? 0;
  return {
    testWord: count(/\bit(\.\w+)?\(/g) > count(/(?<!\.)\btest(\.\w+)?\(/g) ? 'it' : 'test',
    suiteWord: ['suite', 'describe'].find((word) => count(new RegExp(`\\b${word}\\(`, 'g')) > 0),
  };
}

/** A helper of the project's passes it to the functions that hold all of its uses, so it is no global. */
export function isHandedIn(name: string, root: SyntaxNode | undefined): boolean {
  const named = (type: string): SyntaxNode[] => root?.descendantsOfType(type).filter(({ text }) => text === name) ?? [];
  const holders = named('shorthand_property_identifier_pattern').flatMap(
    (node) => node.closest('formal_parameters')?.parent ?? [],
  );
  return holders.length > 0 && named('identifier').every((use) => holders.some((holder) => holder.contains(use)));
}

function runnerModuleOf(runner: string, bindings: Binding[], model: SyntaxNode | undefined): string | undefined {
  const imported = bindings.find(({ specifier }) => RUNNER_MODULES.test(specifier))?.specifier;
  if (imported !== undefined || /^(jest|mocha|jasmine)$/.test(runner)) return imported;
  if (runner !== 'vitest') return 'node:test';
  // vitest has globals only by a setting, which a test that imports no such word gives away.
  const usesGlobals =
    /^\s*(it|test)[.(]/m.test(model?.tree.text ?? '') &&
    !['it', 'test'].some((word) => isHandedIn(word, model)) &&
    !bindings.some(({ local }) => /^(it|test|expect)$/.test(local));
  return usesGlobals ? undefined : runner;
}

function dialectOf(runner: string, bindings: Binding[], text: string, prefersChai: boolean): Dialect {
  if (hasContext(runner)) return runner;
  if (bindings.some(({ specifier }) => specifier === 'chai') && /\bexpect\(|\.should\b/.test(text)) return 'chai';
  const usesAssert = bindings.some(({ specifier }) => /^(node:)?assert/.test(specifier)) && !text.includes('expect(');
  if (usesAssert) return 'assert';
  if (runner === 'jasmine') return runner;
  return /^(vitest|jest)$/.test(runner) ? 'expect' : prefersChai ? 'chai' : 'assert';
}

/** Without Node's own types, an import of `node:assert` does not compile. */
function hasOnlyChaiTypes(testFile: string, sources: Sources): boolean {
  const manifest = nearest(testFile, 'package.json', sources);
  return isTypeScript(testFile) && manifest.includes('"@types/chai"') && !manifest.includes('"@types/node"');
}

function usesImport(testFile: string, model: SyntaxNode | undefined, sources: Sources): boolean {
  if (/\.[cm]js$/.test(testFile)) return testFile.endsWith('.mjs');
  if (bindingsOf(model).length > 0) return isEsModule(model);
  return (
    isTypeScript(testFile) ||
    isEsModule(sources.target.root) ||
    /"type"\s*:\s*"module"/.test(nearest(testFile, 'package.json', sources))
  );
}

const hasInterop = (tsconfig: string): boolean =>
  !/^\s*"module"\s*:\s*"commonjs"/im.test(tsconfig) || /^\s*"esModuleInterop"\s*:\s*true/m.test(tsconfig);

function nearest(file: string, name: string, sources: Sources): string {
  const folder = path.posix.dirname(file);
  return sources.read(path.posix.join(folder, name)) ?? (folder === '.' ? '' : nearest(folder, name, sources));
}

/** With the extension that the project's own relative imports have: none, the file's, or that of its output. */
function specifierOf(file: string, from: string, known: Binding[], runner: string, sources: Sources): string {
  const relative = path.posix.relative(path.posix.dirname(from), file).replace(/^(?!\.\.\/)/, './');
  const bare = relative.replace(/(\/index)?\.[jt]sx?$/, '').replace(/^\.\.?$/, '$&/index');
  const output = relative.replace(/\.([cm]?)tsx?$/, '.$1js');
  const model = known.find(({ specifier }) => /^\.\.?\/(?!.*\.(json|css|svg)$)/.test(specifier))?.specifier;
  const isNative = !/^(vitest|jest)$/.test(runner) && !isTypeScript(file) && isEsModule(sources.target.root);
  if (isNative) return relative;
  if (model !== undefined) return /\.[cm]?tsx?$/.test(model) ? relative : /\.[cm]?jsx?$/.test(model) ? output : bare;
  if (!isTypeScript(file)) return relative;
  const config = nearest(file, 'tsconfig.json', sources);
  if (/"(allowImportingTsExtensions|rewriteRelativeImportExtensions)"\s*:\s*true/.test(config)) return relative;
  return /"module(Resolution)?"\s*:\s*"node(next|1[68]|20)"/i.test(config) ? output : bare;
}
