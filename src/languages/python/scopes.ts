import { checkNesting } from '../limits.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText, partsOf } from '../syntax/reading.ts';
import { importedNames } from './imports.ts';

export interface PythonDefinition {
  name: string;
  /** With its decorators. */
  node: SyntaxNode;
  /** Without them. */
  definition: SyntaxNode;
  /** What follows each `@`. */
  decorators: SyntaxNode[];
}

/** What a module or a class body defines. As in Python, the last definition of a name is the one that stays. */
export interface PythonScope {
  functions: Map<string, PythonDefinition>;
  classes: Map<string, ClassScope>;
  values: Map<string, SyntaxNode[]>;
  /** The dotted name behind each imported one. */
  imports: Map<string, string>;
}

export interface ClassScope extends PythonScope, PythonDefinition {
  bases: string[];
}

const COMPOUND = /^(block|(if|try|with|for|while)_statement|(elif|else|except|finally)_clause|ERROR)$/;
const MAX_LINEAGE = 50;

export function readScope(body: SyntaxNode | null, depth = 0): PythonScope {
  const scope: PythonScope = { functions: new Map(), classes: new Map(), values: new Map(), imports: new Map() };
  readStatements(body, scope, depth);
  return scope;
}

function readStatements(body: SyntaxNode | null, scope: PythonScope, depth: number): void {
  checkNesting(depth);
  for (const node of body?.namedChildren ?? []) {
    if (node.type.endsWith('_definition')) define(node, scope, depth);
    else if (node.type === 'expression_statement') assign(node.firstNamedChild, scope);
    else if (COMPOUND.test(node.type)) readStatements(node, scope, depth + 1);
    else if (node.type.startsWith('import_')) noteImport(node, scope);
  }
}

function noteImport(statement: SyntaxNode, { imports }: PythonScope): void {
  for (const { module, member, alias } of importedNames(statement)) {
    const full = member ? `${module}.${member}` : module;
    imports.set(member === '*' ? full : (alias ?? member ?? module), full);
  }
}

function define(node: SyntaxNode, scope: PythonScope, depth: number): void {
  const isDecorated = node.type === 'decorated_definition';
  const definition = (isDecorated ? node.childForFieldName('definition') : null) ?? node;
  const decorators = (isDecorated ? node.namedChildren : [])
    .filter((child) => child.type === 'decorator')
    .flatMap((decorator) => decorator.firstNamedChild ?? []);
  const defined = { name: declaredName(definition) ?? '', node, definition, decorators };
  if (definition.type !== 'class_definition') return void scope.functions.set(defined.name, defined);
  const bases = partsOf(definition.childForFieldName('superclasses'))
    .filter((base) => base.type !== 'keyword_argument')
    .map((base) => base.text.replace(/\[[^]*/, ''));
  scope.classes.set(defined.name, {
    ...defined,
    ...readScope(definition.childForFieldName('body'), depth + 1),
    bases,
  });
}

function assign(node: SyntaxNode | null, { values }: PythonScope): void {
  const list = node?.type === 'call' ? /^(\w+)\.(append|extend)\(/.exec(node.text)?.[1] : undefined;
  const value = list ? partsOf(node?.childForFieldName('arguments'))[0] : node?.childForFieldName('right');
  if (!value) return;
  const name = list ?? fieldText(node, 'left') ?? '';
  const earlier = values.get(name);
  if (earlier) earlier.push(value);
  else values.set(name, [value]);
}

/** A class, then those that it inherits from in the same file. */
export function lineageOf(scope: ClassScope, module: PythonScope): ClassScope[] {
  const lineage = new Set([scope]);
  for (const { bases } of lineage) {
    for (const base of bases) {
      const [outer = '', inner] = base.split('.');
      const found = inner ? module.classes.get(outer)?.classes.get(inner) : module.classes.get(outer);
      if (found && lineage.size < MAX_LINEAGE) lineage.add(found);
    }
  }
  return [...lineage];
}

/** What a name, or a call of it, is called where it comes from: `mark.skip(…)` gives `pytest.mark.skip`. */
export function fullNameOf(node: SyntaxNode, module: PythonScope): string {
  const written = (node.type === 'call' ? node.childForFieldName('function') : node)?.text ?? '';
  return written.replace(/^\w+/, (first) => originOf(first, module));
}

function originOf(name: string, { imports, values }: PythonScope): string {
  const assigned = values.get(name)?.at(-1);
  if (assigned?.type === 'attribute' && assigned.text.startsWith('pytest.')) return assigned.text;
  const isStarred = imports.has('pytest.*') && /^(mark|param|skip|importorskip)$/.test(name);
  return imports.get(name) ?? (isStarred ? `pytest.${name}` : name);
}
