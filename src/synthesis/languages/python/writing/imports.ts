import type { SyntaxNode } from '../../../../languages/parse.ts';
import { importedNames } from '../../../../languages/python/imports.ts';
import { readScope } from '../../../../languages/python/scopes.ts';
import { groupBy } from '../../../../system/collections.ts';
import { compareText } from '../../../../system/paths.ts';
import { WIDTH } from './layout.ts';
import { REFERENCE } from './source.ts';

export interface Insertion {
  at: number;
  /** With it, the text takes the place of what lies between. */
  end?: number;
  text: string;
}

interface Import {
  module: string;
  member?: string;
}

/** The target's module, and the names that it defines. A package above it may offer them too. */
export interface Home {
  module: string;
  names: Set<string>;
}

const PROJECT = '2';
/** People write `pytest.raises` and `asyncio.run`, but `date` and `Decimal`. */
const BY_MODULE = /^(pytest|unittest|asyncio|copy|io|math|re|itertools|types)$/;
const STANDARD =
  /^(__future__|abc|asyncio|collections|contextlib|copy|dataclasses|datetime|decimal|enum|fractions|functools|io|itertools|json|logging|math|os|pathlib|pickle|random|re|shutil|string|subprocess|sys|tempfile|textwrap|time|types|typing|unittest|uuid|warnings)\b/;

/** The names that a test file has, and the imports that its new tests need. */
export class PythonImports {
  private readonly root: SyntaxNode;
  private readonly home: Home;
  private readonly statements: SyntaxNode[];
  /** From a dotted name to what the file calls it. */
  private readonly known = new Map<string, string>();
  private readonly bound: Set<string>;
  private readonly added: Import[] = [];

  constructor(root: SyntaxNode, home: Home) {
    this.root = root;
    this.home = home;
    this.statements = root.namedChildren.filter(({ type }) => /^(future_)?import_/.test(type));
    const { functions, classes, values, imports } = readScope(root);
    const defined = new Set([...functions.keys(), ...classes.keys(), ...values.keys()]);
    this.bound = new Set([...defined, ...[...imports.keys()].map((name) => name.split('.')[0] as string)]);
    for (const { module, member, alias } of this.statements.flatMap(importedNames)) {
      const [full, local] = [member ? `${module}.${member}` : module, alias ?? member ?? module];
      if (!defined.has(local) && imports.get(local) === full) this.known.set(full, local);
    }
  }

  isTaken = (name: string): boolean => this.bound.has(name);

  /** Turns the references in some source into names. */
  resolve(source: string): string {
    return source.replace(REFERENCE, (_, module: string, dotted: string) => {
      const [name = '', ...nested] = dotted.split('.');
      return [this.nameFor(this.moduleFor(module, name), name), ...nested].join('.');
    });
  }

  /** The package's, unless the file goes to the module itself already. */
  private moduleFor(offering: string, name: string): string {
    const { module, names } = this.home;
    if (!module.startsWith(`${offering}.`) || !names.has(name) || this.known.has(`${offering}.${name}`))
      return offering;
    return this.known.has(module) || this.namesFrom(module) ? module : offering;
  }

  /** Each goes among its like: the standard library, pytest, then the project, and in order within those. */
  insertions(): Insertion[] {
    const wanted = [...groupBy(this.added, ({ module, member }) => keyOf(module, member))];
    const joined: Insertion[] = [];
    const lines: [key: string, line: string][] = [];
    for (const [key, imports] of wanted.sort(([one], [other]) => compareText(one, other))) {
      const { module } = imports[0] as Import;
      const members = imports.flatMap(({ member }) => member ?? []).sort(compareMembers);
      const names = members.length > 0 ? this.namesFrom(module) : undefined;
      if (names) joined.push(...joining(names, members));
      else lines.push([key, members.length > 0 ? importOf(module, members) : `import ${module}`]);
    }
    return [...joined, ...lines.map(([key, line], at) => this.placed(key, line, lines[at - 1]?.[0]))];
  }

  private nameFor(module: string, name: string): string {
    const full = `${module}.${name}`;
    if (!this.known.has(full) && !this.known.has(module)) this.add(module, name);
    return this.known.get(full) ?? [this.known.get(module), name].filter(Boolean).join('.');
  }

  private add(module: string, name: string): void {
    // pytest would collect an imported `test_x` or `TestX` as a test.
    if (name && !BY_MODULE.test(module) && !this.bound.has(name) && !/^test(?!Case$|Client$)/i.test(name)) {
      this.added.push({ module, member: name });
      this.bind(`${module}.${name}`, name);
    } else if (this.bound.has(module)) {
      this.added.push({ module: `${module} as ${module}_module` });
      this.bind(module, `${module}_module`);
    } else {
      this.added.push({ module });
      this.bind(module, module);
    }
  }

  private bind(full: string, local: string): void {
    this.known.set(full, local);
    this.bound.add(local.split('.')[0] as string);
  }

  /** Those of the last `from` statement for the module. */
  private namesFrom(module: string): SyntaxNode[] | undefined {
    return this.statements
      .filter((statement) => statement.childForFieldName('module_name')?.text === module)
      .map((statement) => statement.childrenForFieldName('name'))
      .findLast((some) => some.length > 0);
  }

  private placed(key: string, line: string, previous: string | undefined): Insertion {
    const firstOther = this.root.namedChildren.find(({ type }) => type.endsWith('_definition'));
    const head = this.statements.filter(({ startIndex }) => startIndex < (firstOther?.startIndex ?? Infinity));
    const gapTo = (...others: (string | undefined)[]): string =>
      others.some((other) => other?.[0] === key[0]) ? '' : '\n';
    // The project's imports go last, after any line that puts it on the path.
    const before = head.findLast((statement) => key.startsWith(PROJECT) || keyOfStatement(statement) <= key);
    const after = head.find((statement) => statement.startIndex > (before?.startIndex ?? Infinity));
    if (before && after && keyOfStatement(before)[0] !== key[0] && keyOfStatement(after)[0] === key[0])
      return { at: after.startIndex, text: `${line}\n` };
    if (before) {
      // Where the file has no blank line between its groups, it gets none.
      const isTight = head.some((statement) => statement.line === before.endLine + 1);
      return { at: this.endOfLine(before), text: `${isTight ? '' : gapTo(keyOfStatement(before), previous)}\n${line}` };
    }
    const [next] = head;
    if (next) return { at: next.startIndex, text: `${line}\n${gapTo(keyOfStatement(next))}` };
    return { at: this.startOfCode(), text: `${gapTo(previous ?? key)}${line}\n` };
  }

  private startOfCode(): number {
    const start = this.root.namedChildren.find(
      ({ type, firstChild }) => type !== 'comment' && firstChild?.type !== 'string',
    );
    return start?.startIndex ?? this.root.tree.text.length;
  }

  private endOfLine({ endIndex, tree: { text } }: SyntaxNode): number {
    return endIndex + text.slice(endIndex).search(/\r?\n|$/);
  }
}

function importOf(module: string, members: string[]): string {
  const line = `from ${module} import ${members.join(', ')}`;
  return line.length > WIDTH ? `from ${module} import (\n    ${members.join(',\n    ')},\n)` : line;
}

/** Into a `from` statement that is there already. A line that would grow too long is broken, one name to a line. */
function joining(names: SyntaxNode[], members: string[]): Insertion[] {
  const [first, last] = [names[0], names.at(-1)] as [SyntaxNode, SyntaxNode];
  const statement = first.parent as SyntaxNode;
  const isBroken = last.line > statement.line && statement.text.includes('(');
  const width = statement.endPosition.column + `, ${members.join(', ')}`.length;
  if (width > WIDTH && statement.endLine === statement.line) {
    const all = [...names.map(({ text }) => text), ...members].sort(compareMembers);
    const module = statement.childForFieldName('module_name')?.text as string;
    return [{ at: statement.startIndex, end: statement.endIndex, text: importOf(module, all) }];
  }
  const gap = isBroken ? `,\n${' '.repeat(Math.min(...names.map(({ startPosition }) => startPosition.column)))}` : ', ';
  return members.map((member) => {
    const next = names.find(({ text }) => compareMembers(member, text) < 0);
    return next ? { at: next.startIndex, text: member + gap } : { at: last.endIndex, text: gap + member };
  });
}

/** Imports are in the order of these: by group, `import` before `from`, then by module. */
function keyOf(module: string, member: string | undefined): string {
  const group = STANDARD.test(module) ? '0' : /^(pytest|django)\b/.test(module) ? '1' : PROJECT;
  return `${group} ${member ? 'z' : 'a'} ${module.replace(/^\./, '~.')}`;
}

function keyOfStatement(statement: SyntaxNode): string {
  const [first] = statement.type.startsWith('future') ? [] : importedNames(statement);
  return first ? keyOf(first.module, first.member) : '';
}

/** As isort has it: constants, classes, then functions. */
function compareMembers(one: string, other: string): number {
  const rank = (name: string): string =>
    `${/^[A-Z_\d]{2,}$/.test(name) ? 0 : /^[A-Z]/.test(name) ? 1 : 2}${name.toLowerCase()}`;
  return compareText(rank(one), rank(other));
}
