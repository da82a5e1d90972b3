// The module mocks of the project's tests that stand between a function and the outside, and the calls that meet them.
import { argumentsOf, stringValue } from '../../../../../languages/javascript/expressions.ts';
import type { SyntaxNode } from '../../../../../languages/parse.ts';
import { fieldText, partsOf } from '../../../../../languages/syntax/reading.ts';
import { bindingsOf, type Sources } from '../../reading/sources.ts';
import { functionIn } from './entry.ts';
import type { Habits, Source, TestFile } from './habits.ts';

/** A call of something that a file imports. */
export interface ImportedCall {
  node: SyntaxNode;
  /** The project's file, or else the package. */
  module: string;
  source: Source;
  local: string;
  /** After the imported name: `.article.findMany`. */
  members: string;
  /** Where in the driven function it comes about. */
  position: number;
}

export interface Mocking {
  model: TestFile;
  calls: ImportedCall[];
}

export const MOCKS_MODULE = /^(vi|jest)\.mock\(/;
const UNMOCKED_OUTSIDE = /^(node:)?(fs|child_process)\b|^fs-extra$/;
const MAX_DEPTH = 3;
const MAX_MODELS = 30;

const moduleOf = (file: string, specifier: string, sources: Sources): string =>
  sources.resolve(file, specifier) ?? specifier.replace(/^node:/, '');

function ownMocksOf(file: string, root: SyntaxNode | undefined, sources: Sources): string[] {
  return partsOf(root).flatMap((statement) => {
    const [named] = MOCKS_MODULE.test(statement.text) ? argumentsOf(statement.firstNamedChild as SyntaxNode) : [];
    const specifier = named?.type === 'string' ? named : named?.descendantsOfType('string')[0];
    return specifier ? moduleOf(file, stringValue(specifier), sources) : [];
  });
}

/** The modules that a helper mocks for whoever imports it. */
export function mockedThrough(file: string, specifier: string, sources: Sources): string[] {
  const helper = sources.resolve(file, specifier);
  const mocks = helper !== undefined && helper !== sources.target.path && sources.read(helper)?.includes('.mock(');
  return mocks ? ownMocksOf(helper, sources.treeOf(helper), sources) : [];
}

export function mockedBy({ path, root }: TestFile, sources: Sources): string[] {
  const specifiers = partsOf(root)
    .flatMap((statement) => statement.childForFieldName('source') ?? [])
    .map(stringValue);
  return [
    ...ownMocksOf(path, root, sources),
    ...specifiers.flatMap((specifier) => mockedThrough(path, specifier, sources)),
  ];
}

/** The statements, with the variables and functions of their file that they rest on, such as those of `vi.hoisted`. */
export function withDeclarations(statements: SyntaxNode[], root: SyntaxNode): SyntaxNode[] {
  const imports = bindingsOf(root).map(({ statement }) => statement);
  const all = partsOf(root).filter((statement) => !imports.includes(statement));
  const needed = new Set(statements);
  for (const statement of needed) {
    const used = statement.descendantsOfType(['identifier', 'shorthand_property_identifier']).map(({ text }) => text);
    for (const other of all) if (declaredBy(other).some((name) => used.includes(name))) needed.add(other);
  }
  return all.filter((statement) => needed.has(statement));
}

function declaredBy(statement: SyntaxNode): string[] {
  const declarations = /^(lexical|variable)_declaration$/.test(statement.type) ? partsOf(statement) : [statement];
  return declarations.flatMap((each) => fieldText(each, 'name')?.match(/[\w$]+/g) ?? []);
}

/** In the order of the text, through the project's functions up to those that are mocked. */
function importedCalls(fn: SyntaxNode, mocked: string[], sources: Sources, above: SyntaxNode[] = []): ImportedCall[] {
  const file = sources.fileOf(fn);
  return fn.descendantsOfType('call_expression').flatMap((node): ImportedCall[] => {
    const [, local = '', members = ''] =
      /^([\w$]+)((?:\.[\w$]+)*)$/.exec(fieldText(node, 'function')?.replace(/\s/g, '') ?? '') ?? [];
    const binding = sources.bindingsIn(file).find((one) => one.local === local);
    const module = binding && moduleOf(file, binding.specifier, sources);
    const position = (above[0] ?? node).startIndex;
    const own = binding && sources.resolve(file, binding.specifier);
    if (binding && module && (mocked.includes(module) || !own)) {
      const source = {
        specifier: binding.specifier.startsWith('.') ? undefined : binding.specifier,
        file: own,
        imported: binding.imported,
      };
      return [{ node, module, source, local, members, position }];
    }
    const callee =
      above.length < MAX_DEPTH && local ? functionIn(sources.declarationOf(file, local + members)?.node) : undefined;
    return callee && callee !== fn ? importedCalls(callee, mocked, sources, [...above, node]) : [];
  });
}

/** The test file whose mocks meet most of the function's calls. One that mocks the target's own file is none. */
export function mockingFor(fn: SyntaxNode, habits: Habits, preferred: string[]): Mocking | undefined {
  const { sources } = habits;
  const found = habits.filesWith(/mock[^]*\b(it|test)\(|\b(it|test)\([^]*mock/i, MAX_MODELS).flatMap((model) => {
    const mocked = mockedBy(model, sources);
    const calls = mocked.includes(sources.target.path) ? [] : importedCalls(fn, mocked, sources);
    const met = calls.filter(({ module }) => mocked.includes(module));
    return met.length > 0 && !touchesOutside(calls.filter((call) => !met.includes(call))) ? { model, calls: met } : [];
  });
  const scoreOf = ({ model, calls }: Mocking): number => calls.length + (preferred.includes(model.path) ? 100 : 0);
  return found.sort((one, other) => scoreOf(other) - scoreOf(one))[0];
}

const touchesOutside = (calls: ImportedCall[]): boolean => calls.some(({ module }) => UNMOCKED_OUTSIDE.test(module));

/** With nothing mocked, its test would write files or start programs on the user's machine. */
export const isExposed = (fn: SyntaxNode, sources: Sources): boolean => touchesOutside(importedCalls(fn, [], sources));

/** The name by which the model's tests tell this module's mock what to answer, if it is not the module's own. */
export function handleIn(model: TestFile, { module }: ImportedCall, sources: Sources): string | undefined {
  const stem = module.replace(/^.*\//, '');
  return bindingsOf(model.root).find(({ local, specifier }) => {
    const isTwin = sources.resolve(model.path, specifier)?.endsWith(`__mocks__/${stem}`);
    const isUsed = model.text.includes(`${local}.`) && /mock/i.test(local + specifier);
    return isUsed && (isTwin || mockedThrough(model.path, specifier, sources).includes(module));
  })?.local;
}
