import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText, partsOf } from '../syntax/reading.ts';
import { isFunctionLiteral, macroMadeBy, stringValue, unwrap } from './expressions.ts';
import { type Bindings, evaluate, memberOf, runnerFunction, runnerModule, type RunnerValue } from './runner-calls.ts';

/** The names in a file that matter for finding its tests. Scopes are not told apart. */
export interface FileNames {
  bindings: Bindings;
  /** Functions and objects, which a test may name in place of writing them out. */
  values: Map<string, SyntaxNode>;
  /** What ava's `test.macro` made. */
  macros: Set<string>;
  /** Without these words no context is asked to skip. */
  mentionsSkips: boolean;
  /** Whether `pending` is the file's own variable, and not jasmine's function. */
  ownsPending: boolean;
}

export const DECLARING_TYPES = ['import_statement', 'variable_declarator', 'function_declaration'];

/** Projects export their extended `test` under names such as `dbTest` and `itOnLinux`. */
const LIKE_A_TEST = /^(?!run|create|make|setup|define|get|is)[a-z]\w*Test$|^(it|test)[A-Z]/;
const LIKE_A_SUITE = /^describe[A-Z]/;
const OWN_PENDING = /\b(const|let|var|function)\s+pending\b|[(,{]\s*pending\s*[,)}]/;

export function readNames(nodes: SyntaxNode[], text: string): FileNames {
  const names: FileNames = {
    bindings: new Map(),
    values: new Map(),
    macros: new Set(),
    mentionsSkips: /skip|todo|pending/.test(text),
    ownsPending: text.includes('pending(') && OWN_PENDING.test(text),
  };
  for (const node of nodes) {
    if (node.type === 'import_statement') readImport(node, names.bindings);
    else if (node.type === 'variable_declarator') readVariable(node, names);
    else if (node.type === 'function_declaration') names.values.set(declaredName(node) ?? '', node);
  }
  return names;
}

function readImport(statement: SyntaxNode, bindings: Bindings): void {
  const source = statement.childForFieldName('source');
  const module = runnerModule(source ? stringValue(source) : undefined);
  for (const part of partsOf(partsOf(statement).find((child) => child.type === 'import_clause'))) {
    if (part.type !== 'named_imports') {
      if (module) bindings.set((part.firstNamedChild ?? part).text, module);
      continue;
    }
    for (const specifier of partsOf(part)) {
      const name = declaredName(specifier) ?? '';
      bind(bindings, fieldText(specifier, 'alias') ?? name, exported(module, name, specifier));
    }
  }
}

function exported(module: RunnerValue | undefined, name: string, node: SyntaxNode): RunnerValue | undefined {
  if (module) return memberOf(module, name, node);
  if (LIKE_A_TEST.test(name)) return { kind: 'test', skips: [], guessed: true };
  return LIKE_A_SUITE.test(name) ? { kind: 'suite', skips: [], guessed: true } : runnerFunction(name, node);
}

function readVariable(declarator: SyntaxNode, { bindings, values, macros }: FileNames): void {
  const target = declarator.childForFieldName('name');
  const written = declarator.childForFieldName('value');
  if (!target || !written) return;
  const value = unwrap(written);
  if (isFunctionLiteral(value) || value.type === 'object') values.set(target.text, value);
  else if (macroMadeBy(value)) macros.add(target.text);
  else if (target.type === 'identifier') bind(bindings, target.text, evaluate(value, bindings) ?? madeTest(value));
  else if (target.type === 'object_pattern') readPattern(target, value, bindings);
}

function readPattern(pattern: SyntaxNode, value: SyntaxNode, bindings: Bindings): void {
  const module = evaluate(value, bindings);
  if (!module && !/^(await )?(require|import)\(/.test(value.text)) return;
  for (const part of partsOf(pattern)) {
    const name = fieldText(part, 'key') ?? part.text;
    bind(bindings, fieldText(part, 'value') ?? name, exported(module, name, part));
  }
}

/** Playwright's `mergeTests(a, b)` and uvu's `suite('name')` give a function that declares tests. */
function madeTest(value: SyntaxNode): RunnerValue | undefined {
  const isMaker = value.type === 'call_expression' && /^(mergeTests|suite)$/.test(fieldText(value, 'function') ?? '');
  return isMaker ? { kind: 'test', skips: [], guessed: true } : undefined;
}

function bind(bindings: Bindings, name: string, value: RunnerValue | undefined): void {
  if (value) bindings.set(name, value);
}
