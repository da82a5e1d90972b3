// Gives each package a name in the test file, and adds the imports that the file lacks.
import type { Splice } from '../../../../languages/edits/splice.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { fieldText } from '../../../../languages/syntax/reading.ts';
import { compareText } from '../../../../system/paths.ts';
import { freeName, usualName } from '../source.ts';

const isStandard = (path: string): boolean => !/^[^/]*\./.test(path);
const pathOf = (spec: SyntaxNode): string => (fieldText(spec, 'path') ?? '').slice(1, -1);

export class Imports {
  private readonly root: SyntaxNode;
  private readonly names = new Map<string, string>();
  private readonly added = new Map<string, string>();
  private readonly packages: Record<string, string>;
  private readonly declared: Set<string>;

  /** `packages` has their own names by path, and `declared` the names in the package's scope. */
  constructor(root: SyntaxNode, packages: Record<string, string>, declared: Set<string>) {
    this.root = root;
    this.packages = packages;
    this.declared = declared;
    for (const spec of root.descendantsOfType('import_spec')) {
      const name = fieldText(spec, 'name') ?? this.ownNameOf(pathOf(spec));
      if (name !== '_') this.names.set(pathOf(spec), name);
    }
  }

  has(name: string): boolean {
    return [...this.names.values()].includes(name);
  }

  /** The code with a name for each package. */
  resolve(code: string): string {
    return code.replace(/«(.+?)»\./g, (_, path: string) => (this.nameOf(path) === '.' ? '' : `${this.nameOf(path)}.`));
  }

  /** The new imports, each in its place among its kind. */
  splices(): Splice[] {
    if (this.added.size === 0) return [];
    const declaration = this.root.namedChildren.find(({ type }) => type === 'import_declaration');
    const clause = this.root.namedChildren.find(({ type }) => type === 'package_clause') as SyntaxNode;
    const inner = declaration?.text.replace(/^import\s*\(?[^\S\n]*\n?|\s*\)$/g, '').replace(/^(?=\S)/, '\t');
    const groups = inner ? inner.split(/\r?\n\s*\n/).map((group) => group.split(/\r?\n/)) : [];
    for (const [path, line] of this.added) insert(groups, path, `\t${line}`);
    const lines = groups.map((group) => group.join('\n')).join('\n\n');
    const written = lines.includes('\n') ? `import (\n${lines}\n)` : `import ${lines.trim()}`;
    if (!declaration) return [{ start: clause.endIndex, end: clause.endIndex, text: `\n\n${written}` }];
    return [{ start: declaration.startIndex, end: declaration.endIndex, text: written }];
  }

  private ownNameOf(path: string): string {
    return this.packages[path] ?? usualName(path);
  }

  private nameOf(path: string): string {
    const known = this.names.get(path);
    if (known) return known;
    const own = this.ownNameOf(path);
    const isTaken = (name: string): boolean => this.has(name) || this.declared.has(name);
    const name = isTaken(own) ? freeName(isStandard(path) ? `std${own}` : `${own}pkg`, isTaken) : own;
    this.names.set(path, name);
    this.added.set(path, `${name === own ? '' : `${name} `}"${path}"`);
    return name;
  }
}

/** Into the group whose paths start most like it. */
function insert(groups: string[][], path: string, line: string): void {
  const pathIn = (each: string): string | undefined => /^[^/]*?"(.+?)"/.exec(each)?.[1];
  const likeness = (other: string | undefined): number =>
    other === undefined || isStandard(other) !== isStandard(path)
      ? 0
      : 1 + [1, 2, 3].filter((count) => String(other.split('/', count)) === String(path.split('/', count))).length;
  const scores = groups.map((group) => Math.max(...group.map((each) => likeness(pathIn(each)))));
  const group = groups[scores.findIndex((score) => score > 0 && score === Math.max(...scores))];
  if (!group) return void groups.splice(isStandard(path) ? 0 : groups.length, 0, [line]);
  group.splice(group.findLastIndex((each) => compareText(pathIn(each) ?? path, path) < 0) + 1, 0, line);
}
