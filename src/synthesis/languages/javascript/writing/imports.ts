import type { SyntaxNode } from '../../../../languages/parse.ts';
import { partsOf } from '../../../../languages/syntax/reading.ts';
import { insertion, type Wrap } from '../../../../languages/mutations/wraps.ts';
import { type Binding, bindingsOf } from '../reading/sources.ts';
import { enclosed, quoted } from './values.ts';
import { isHandedIn, type Style } from './style.ts';

type Wanted = Omit<Binding, 'statement'>;

/** The names that the new tests need: those that the file has already, and the imports to add for the rest. */
export class ScriptImports {
  readonly existing: Binding[];
  /** The new tests go beside the file's own, and so see what those see. */
  isAmongTests = false;
  private readonly root: SyntaxNode | undefined;
  private readonly style: Style;
  private readonly added: Wanted[] = [];
  private readonly taken: Set<string>;

  constructor(root: SyntaxNode | undefined, style: Style) {
    this.root = root;
    this.style = style;
    const all = bindingsOf(root);
    this.existing = all.filter(
      ({ statement, local }) =>
        !new RegExp(`^import\\s+type\\b|\\btype\\s+${local.replaceAll('$', '\\$')}\\b`).test(statement.text),
    );
    const declared =
      root?.descendantsOfType(['variable_declarator', 'function_declaration', 'class_declaration']) ?? [];
    this.taken = new Set([
      ...all.map(({ local }) => local),
      ...declared.map((node) => node.childForFieldName('name')?.text ?? ''),
    ]);
  }

  find(test: (binding: Wanted) => boolean): Wanted | undefined {
    return [...this.existing, ...this.added].find(test);
  }

  isImported = (name: string): boolean => this.find(({ local }) => local === name) !== undefined;

  /** The new tests get it as the file's own do. */
  isHandedIn = (name: string): boolean => this.isAmongTests && isHandedIn(name, this.root);

  /** `imported` is `*` for all that `require` gives. */
  need(specifier: string, imported: string, name = imported): string {
    const known = this.find((binding) => binding.specifier === specifier && binding.imported === imported);
    if (known) return known.local;
    let local = name;
    for (let count = 2; this.taken.has(local); count++) local = `${name}${count}`;
    this.taken.add(local);
    this.added.push({ specifier, imported, local });
    return local;
  }

  /** Insertions into the file: names into the braces that it has, and new statements after its last import. */
  insertions(): Wrap[] {
    const wraps: Wrap[] = [];
    const lines: string[] = [];
    const specifiers = [...new Set(this.added.map(({ specifier }) => specifier))].sort(
      (one, other) => rankOf(one) - rankOf(other) || one.localeCompare(other, 'en'),
    );
    for (const specifier of specifiers) {
      const wanted = this.added.filter((binding) => binding.specifier === specifier);
      const names = wanted
        .filter((one) => !this.isWhole(one))
        .map((one) => this.nameOf(one))
        .sort();
      lines.push(...wanted.filter((one) => this.isWhole(one)).map((one) => this.wholeStatementOf(one)));
      if (names.length === 0) continue;
      const last = this.lastNameFrom(specifier);
      if (last) wraps.push(insertion(last.endIndex, names.map((name) => `,${gapBefore(last)}${name}`).join('')));
      else lines.push(this.statementOf(enclosed('{ ', names, ' }', this.style.indent), specifier));
    }
    return lines.length > 0 ? [...wraps, this.afterLastImport(lines.join('\n'))] : wraps;
  }

  private isWhole({ imported }: Wanted): boolean {
    return imported === '*' || (imported === 'default' && this.style.usesImport);
  }

  private wholeStatementOf({ imported, local, specifier }: Wanted): string {
    return this.statementOf(imported === '*' && this.style.usesImport ? `* as ${local}` : local, specifier);
  }

  /** The last name in the braces of the file's own import, if it has one. */
  private lastNameFrom(specifier: string): SyntaxNode | undefined {
    const statement = this.existing.find((binding) => binding.specifier === specifier)?.statement;
    const braces = statement?.descendantsOfType(['named_imports', 'object_pattern']) ?? [];
    return braces.length === 1 ? partsOf(braces[0]).at(-1) : undefined;
  }

  private afterLastImport(text: string): Wrap {
    const statements = partsOf(this.root);
    const anchor =
      bindingsOf(this.root).at(-1)?.statement ??
      statements.findLast(({ type }) => type === 'import_statement') ??
      statements.find((one) => /^(#!|['"]use strict)/.test(one.text));
    if (!anchor) return insertion(statements[0]?.startIndex ?? 0, `${text}\n${this.root ? '\n' : ''}`);
    const comment = /^[ \t]*\/\/[^\r\n]*/.exec(anchor.tree.text.slice(anchor.endIndex))?.[0] ?? '';
    return insertion(anchor.endIndex + comment.length, `\n${text}`);
  }

  private nameOf({ imported, local }: Wanted): string {
    return imported === local ? local : `${imported}${this.style.usesImport ? ' as' : ':'} ${local}`;
  }

  private statementOf(names: string, specifier: string): string {
    const { usesImport, semicolon, quote } = this.style;
    const from = quoted(specifier, quote);
    return (usesImport ? `import ${names} from ${from}` : `const ${names} = require(${from})`) + semicolon;
  }
}

/** A list with a name on each line goes on that way. */
const gapBefore = ({ startIndex, tree }: SyntaxNode): string =>
  /\r?\n[ \t]*$/.exec(tree.text.slice(0, startIndex))?.[0] ?? ' ';

const rankOf = (specifier: string): number =>
  specifier.startsWith('node:assert') ? 0 : specifier.startsWith('.') ? 2 : 1;
