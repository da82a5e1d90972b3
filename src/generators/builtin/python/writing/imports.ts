import type { SyntaxNode } from '../../../../languages/parse.ts';
import { importedNames } from '../../../../languages/python/imports.ts';
import { readScope } from '../../../../languages/python/scopes.ts';
import { compareText } from '../../../../system/paths.ts';
import { WIDTH } from './layout.ts';
import { REFERENCE } from './source.ts';

export interface Insertion {
  at: number;
  text: string;
}

/** People write `pytest.raises` and `asyncio.run`, but `date` and `Decimal`. */
const BY_MODULE = /^(pytest|unittest|asyncio|copy|io|math|re|itertools|types)$/;
const STANDARD =
  /^(__future__|abc|asyncio|collections|contextlib|copy|dataclasses|datetime|decimal|enum|fractions|functools|io|itertools|json|logging|math|os|pathlib|pickle|random|re|shutil|string|subprocess|sys|tempfile|textwrap|time|types|typing|unittest|uuid|warnings)\b/;

/** The names that a test file has, and the imports that its new tests need. */
export class Imports {
  private readonly root: SyntaxNode;
  private readonly statements: SyntaxNode[];
  /** From a dotted name to what the file calls it. */
  private readonly known = new Map<string, string>();
  private readonly bound: Set<string>;
  private readonly added: { module: string; member?: string }[] = [];

  constructor(root: SyntaxNode) {
    this.root = root;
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
    return source.replace(REFERENCE, (_, module: string, name: string) => this.nameFor(module, name));
  }

  /** Each goes among its like: the standard library, pytest, then the project, and in order within those. */
  insertions(): Insertion[] {
    const lines = new Map<string, string>();
    const insertions: Insertion[] = [];
    for (const { module, member } of this.added.toSorted((one, other) => compareMembers(one.member, other.member))) {
      const joined = member && this.joining(module, member);
      const key = `${groupOf(module)} ${member ? 'z' : 'a'} ${module}`;
      if (joined) insertions.push(joined);
      else if (!member) lines.set(key, `import ${module}`);
      else lines.set(key, lines.has(key) ? `${lines.get(key)}, ${member}` : `from ${module} import ${member}`);
    }
    const sorted = [...lines].sort(([one], [other]) => compareText(one, other));
    return [...insertions, ...sorted.map(([key, line], at) => this.placed(key, fitted(line), sorted[at - 1]?.[0]))];
  }

  private nameFor(module: string, name: string): string {
    const full = `${module}.${name}`;
    if (!this.known.has(full) && !this.known.has(module)) {
      // pytest would collect an imported `test_x` or `TestX` as a test.
      const takesModule = BY_MODULE.test(module) || this.bound.has(name) || /^test/i.test(name);
      const isShadowed = takesModule && !module.includes('.') && this.bound.has(module);
      const local = isShadowed ? `${module}_module` : takesModule ? module : name;
      this.added.push(
        takesModule ? { module: isShadowed ? `${module} as ${local}` : module } : { module, member: name },
      );
      this.known.set(takesModule ? module : full, local);
      this.bound.add(local.split('.')[0] as string);
    }
    return this.known.get(full) ?? [this.known.get(module), name].filter(Boolean).join('.');
  }

  /** Into a `from` statement that is there already. */
  private joining(module: string, member: string): Insertion | undefined {
    const names = this.statements
      .filter((statement) => statement.childForFieldName('module_name')?.text === module)
      .map((statement) => statement.childrenForFieldName('name'))
      .findLast((some) => some.length > 0);
    const [first, last] = [names?.[0], names?.at(-1)];
    if (!first || !last) return undefined;
    const statement = first.parent as SyntaxNode;
    const isOnePerLine = last.line > statement.line && statement.text.includes('(');
    if (!isOnePerLine && last.endPosition.column + this.added.length * 16 > WIDTH) return undefined;
    const gap = isOnePerLine
      ? `,\n${' '.repeat(Math.min(...(names ?? []).map(({ startPosition }) => startPosition.column)))}`
      : ', ';
    const next = names?.find(({ text }) => compareMembers(member, text) < 0);
    return next ? { at: next.startIndex, text: member + gap } : { at: last.endIndex, text: gap + member };
  }

  private placed(key: string, line: string, previous: string | undefined): Insertion {
    const firstOther = this.root.namedChildren.find(({ type }) => type.endsWith('_definition'));
    const head = this.statements.filter(({ startIndex }) => startIndex < (firstOther?.startIndex ?? Infinity));
    const keyOf = (statement: SyntaxNode): string => {
      const [{ module = '__future__', member = '' } = {}] = statement.type.startsWith('future')
        ? []
        : importedNames(statement);
      return module === '__future__' ? '' : `${groupOf(module)} ${member ? 'z' : 'a'} ${module}`;
    };
    // The project's imports go last, after any line that puts it on the path.
    const before = key[0] === '2' ? head.at(-1) : head.findLast((statement) => keyOf(statement) <= key);
    if (before) {
      const opensGroup = keyOf(before)[0] !== key[0] && previous?.[0] !== key[0];
      return { at: this.endOfLine(before), text: `${opensGroup ? '\n' : ''}\n${line}` };
    }
    const opensGroup = previous !== undefined && previous[0] !== key[0];
    const [next] = head;
    if (next) return { at: next.startIndex, text: `${line}\n${keyOf(next)[0] === key[0] ? '' : '\n'}` };
    const start = this.root.namedChildren.find(
      ({ type, firstChild }) => type !== 'comment' && firstChild?.type !== 'string',
    );
    return { at: start?.startIndex ?? this.root.tree.text.length, text: `${opensGroup ? '\n' : ''}${line}\n` };
  }

  private endOfLine({ endIndex, tree: { text } }: SyntaxNode): number {
    return endIndex + text.slice(endIndex).search(/\r?\n|$/);
  }
}

function fitted(line: string): string {
  const [head, members = ''] = line.split(' import ');
  return line.length > WIDTH && members ? `${head} import (\n    ${members.replaceAll(', ', ',\n    ')},\n)` : line;
}

const groupOf = (module: string): number => (STANDARD.test(module) ? 0 : module === 'pytest' ? 1 : 2);

/** As isort has it: constants, classes, then functions. */
function compareMembers(one = '', other = ''): number {
  const rank = (name: string): string =>
    `${/^[A-Z_\d]{2,}$/.test(name) ? 0 : /^[A-Z]/.test(name) ? 1 : 2}${name.toLowerCase()}`;
  return compareText(rank(one), rank(other));
}
