// The small language that test code of every language is lowered to, so that one reader can follow them all.
import type { TestDeclaration } from '../syntax/declarations.ts';

export type Primitive = string | number | boolean | null;

/** An argument or an element, with its keyword or key. */
export interface KeyedTerm {
  key?: string;
  value: IrTerm;
}

/** A name in a pattern, and the members that lead to it from the matched value. */
export interface PatternName {
  name: string;
  path: string[];
}

/** A function, or the body of a class, module or file. A parameter's path opens with its position. */
export interface Routine {
  is: 'function';
  /** The offset of its syntax node. */
  start: number;
  parameters: PatternName[];
  body: IrTerm;
  /** For one that is not in the source: the test whose running it spells out. */
  runs?: TestDeclaration;
}

export interface AssignTerm {
  is: 'assign';
  bindings: PatternName[];
  value: IrTerm;
  /** Where the names live. Without it they were declared elsewhere. */
  declares?: 'block' | 'function';
}

export interface CallTerm {
  is: 'call';
  callee: IrTerm;
  args: KeyedTerm[];
  line: number;
}

export interface Import {
  is: 'import';
  /** As the language's resolver takes it. */
  specifier: string;
  /** For one name taken out of a module. That name may be a module itself. */
  taken?: { from: string; name: string };
}

export interface Handler {
  /** Whether a failed assertion would land here. */
  catchesFailures: boolean;
  body: IrTerm;
}

export interface Loop {
  is: 'loop';
  over: IrTerm;
  bindings: PatternName[];
  body: IrTerm;
  /** What is false or empty when there is no first round, if that is not `over`. It is looked at, and never run. */
  entry?: IrTerm;
}

export type IrTerm = { /** Its result is waited for. */ awaited?: boolean } & (
  | Routine
  | AssignTerm
  | CallTerm
  | { is: 'literal'; value: Primitive }
  | { is: 'name'; name: string }
  | { is: 'member'; of: IrTerm; name: string }
  | { is: 'collection'; entries: KeyedTerm[] }
  | { is: 'operation'; operator: string; operands: IrTerm[] }
  | { is: 'class'; bases: IrTerm[]; body: Routine }
  | Import
  | { is: 'store'; target: IrTerm; value: IrTerm }
  | { is: 'block'; statements: IrTerm[] }
  | { is: 'branch'; condition: IrTerm; then: IrTerm; otherwise?: IrTerm }
  | Loop
  | { is: 'try'; body: IrTerm; handlers: Handler[]; otherwise?: IrTerm; cleanup?: IrTerm }
  | { is: 'with'; context: IrTerm; bindings: PatternName[]; body: IrTerm }
  | { is: 'exit'; how: 'return' | 'throw' | 'break' | 'yield'; value: IrTerm }
);

export type TermOf<Kind extends IrTerm['is']> = Extract<IrTerm, { is: Kind }>;

/** The variable that holds a file's wildcard imports. */
export const WILDCARD = '*';
/** An operation whose result is never known beforehand. */
export const UNKNOWN = '?';
/** What a handler has caught. */
export const CAUGHT = '<caught>';

/** What the runner hands to a test: `t`, `done` and their like. */
export const CONTEXT = '<context>';
/** The object that a test method belongs to. */
export const SELF = '<self>';
/** What a method reaches its base classes through. */
export const SUPER = '<super>';
/** A row of the table that a test runs over. */
export const ROW = '<row>';
/** The function that a language's own assertion syntax is lowered to. */
export const ASSERT = '<assert>';

/** The variable under which a file offers `name` to importers, where that is not simply its own. */
export const exportName = (name: string): string => `export ${name}`;
/** The variable for a method that is declared apart from its type, and so is found by its name alone. */
export const methodName = (name: string): string => `.${name}`;

export const literal = (value: Primitive): IrTerm => ({ is: 'literal', value });
export const named = (name: string): IrTerm => ({ is: 'name', name });
export const member = (of: IrTerm, name: string): IrTerm => ({ is: 'member', of, name });
export const block = (statements: IrTerm[]): IrTerm => ({ is: 'block', statements });
export const operation = (operator: string, ...operands: IrTerm[]): IrTerm => ({ is: 'operation', operator, operands });
export const unknown = (...operands: IrTerm[]): IrTerm => operation(UNKNOWN, ...operands);
export const list = (values: IrTerm[]): IrTerm => ({ is: 'collection', entries: values.map((value) => ({ value })) });
export const imported = (specifier: string, taken?: Import['taken']): IrTerm => ({ is: 'import', specifier, taken });
export const bound = (name: string): PatternName[] => [{ name, path: [] }];

export function call(callee: IrTerm, args: IrTerm[], line: number): CallTerm {
  return { is: 'call', callee, args: args.map((value) => ({ value })), line };
}

export function assertion(claim: IrTerm, line: number): IrTerm {
  return call(named(ASSERT), [claim], line);
}

export function assignment(bindings: PatternName[], value: IrTerm, declares?: AssignTerm['declares']): IrTerm {
  return { is: 'assign', bindings, value, declares };
}

export function declare(name: string, value: IrTerm, declares: AssignTerm['declares'] = 'block'): IrTerm {
  return assignment(bound(name), value, declares);
}

export function branch(condition: IrTerm, then: IrTerm, otherwise?: IrTerm): IrTerm {
  return { is: 'branch', condition, then, otherwise };
}

export function exit(how: TermOf<'exit'>['how'], value = literal(null)): IrTerm {
  return { is: 'exit', how, value };
}

export function under(key: string | number, bindings: PatternName[]): PatternName[] {
  return bindings.map(({ name, path }) => ({ name, path: [String(key), ...path] }));
}

/** A `switch` or `match`: any arm may run, or none. */
export function anyOf(subject: IrTerm, arms: IrTerm[]): IrTerm {
  const condition = operation('matches', named('<subject>'));
  return block([declare('<subject>', subject), ...arms.map((arm) => branch(condition, arm)), unknown()]);
}

export function statementsOf(term: IrTerm): IrTerm[] {
  return term.is === 'block' ? term.statements.flatMap(statementsOf) : [term];
}

export function contains(term: IrTerm | undefined, wanted: (term: IrTerm) => boolean): boolean {
  return term !== undefined && (wanted(term) || childrenOf(term).some((child) => contains(child, wanted)));
}

export function isWrittenOut(term: IrTerm): boolean {
  return !contains(term, ({ is }) => is !== 'literal' && is !== 'collection');
}

const CHILDREN: { [Kind in IrTerm['is']]: (term: TermOf<Kind>) => (IrTerm | undefined)[] } = {
  literal: () => [],
  name: () => [],
  import: () => [],
  function: ({ body }) => [body],
  assign: ({ value }) => [value],
  exit: ({ value }) => [value],
  call: ({ callee, args }) => [callee, ...args.map(({ value }) => value)],
  member: ({ of }) => [of],
  collection: ({ entries }) => entries.map(({ value }) => value),
  operation: ({ operands }) => operands,
  class: ({ bases, body }) => [...bases, body],
  store: ({ target, value }) => [target, value],
  block: ({ statements }) => statements,
  branch: ({ condition, then, otherwise }) => [condition, then, otherwise],
  loop: ({ over, body }) => [over, body],
  try: ({ body, handlers, otherwise, cleanup }) => [
    body,
    ...handlers.map((handler) => handler.body),
    otherwise,
    cleanup,
  ],
  with: ({ context, body }) => [context, body],
};

export function childrenOf(term: IrTerm): (IrTerm | undefined)[] {
  return (CHILDREN[term.is] as (term: IrTerm) => (IrTerm | undefined)[])(term);
}

/** `vi.mock` for that member of that name. What is reached in another way has only its last steps: `.items`. */
export function dottedName(term: IrTerm): string {
  if (term.is === 'member') return `${dottedName(term.of)}.${term.name}`;
  return term.is === 'name' ? term.name : '';
}

/** Whether it is a name or a member of one, so that reading it calls nothing. */
export function isReference(term: IrTerm): boolean {
  return term.is === 'name' || (term.is === 'member' && isReference(term.of));
}
