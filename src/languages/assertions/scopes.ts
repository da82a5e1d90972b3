import { type PatternName, childrenOf, operation, type Routine, type IrTerm } from './terms.ts';

export interface Definition {
  value: IrTerm;
  path: string[];
  /** The scope in which `value` is written. */
  scope: LexicalScope;
}

export interface Variable {
  definitions: Definition[];
  /** False when a condition, loop or callback may change it, so that reading in order does not give its value. */
  steady: boolean;
  /** Whether a function other than its own may change it. */
  shared?: boolean;
}

export interface LexicalScope {
  routine: Routine;
  parent?: LexicalScope;
  variables: Map<string, Variable>;
  /** Set for the body of a class. */
  owner?: IrTerm;
}

/** A file's scopes, the file's own first. */
export type LexicalScopes = Map<Routine, LexicalScope>;

export function readScopes(file: Routine): LexicalScopes {
  const scopes: LexicalScopes = new Map();
  const changes: (Definition & { name: string; conditional: boolean })[] = [];

  function open(routine: Routine, parent?: LexicalScope, owner?: IrTerm): void {
    const scope: LexicalScope = { routine, parent, owner, variables: new Map() };
    scopes.set(routine, scope);
    for (const { name } of routine.parameters) variableIn(scope, name);
    visit(routine.body, scope, false);
  }

  function define(bindings: PatternName[], value: IrTerm, scope: LexicalScope, steady: boolean): void {
    for (const { name, path } of bindings) record(variableIn(scope, name), { value, path, scope }, steady);
  }

  function visit(term: IrTerm, scope: LexicalScope, conditional: boolean): void {
    if (term.is === 'function') return open(term, scope);
    if (term.is === 'class') return open(term.body, scope, term);
    if (term.is === 'loop') define(term.bindings, operation('each', term.over), scope, true);
    else if (term.is === 'with') define(term.bindings, term.context, scope, true);
    else if (term.is === 'assign') {
      const { bindings, value, declares } = term;
      if (declares) define(bindings, value, scope, declares === 'block' || !conditional);
      else changes.push(...bindings.map((binding) => ({ ...binding, value, scope, conditional })));
    }
    const branches = conditional || term.is === 'branch' || term.is === 'loop' || term.is === 'try';
    for (const child of childrenOf(term)) if (child) visit(child, scope, branches);
  }

  open(file);
  for (const change of changes) {
    let home = change.scope;
    while (home.parent && !home.variables.has(change.name)) home = home.parent;
    record(variableIn(home, change.name), change, home === change.scope && !change.conditional);
    if (home !== change.scope) variableIn(home, change.name).shared = true;
  }
  return scopes;
}

function variableIn({ variables }: LexicalScope, name: string): Variable {
  let variable = variables.get(name);
  if (!variable) variables.set(name, (variable = { definitions: [], steady: true }));
  return variable;
}

function record(variable: Variable, definition: Definition, steady: boolean): void {
  variable.definitions.push(definition);
  variable.steady &&= steady;
}
