// The names that drivers and edits may use in a test file. Only those that a test ends up with are imported.
import type { ParsedFile } from '../../../../../languages/parse.ts';
import { extensionOf } from '../../../../../languages/paths/segments.ts';
import { fieldText } from '../../../../../languages/syntax/reading.ts';
import type { ScriptImports } from '../../writing/imports.ts';
import type { Style } from '../../writing/style.ts';
import type { Source } from './habits.ts';

export class Loans {
  private readonly byFile = new Map<string, Map<string, Source>>();

  lend({ path }: ParsedFile, name: string, source: Source): string {
    this.byFile.set(path, new Map([[name, source], ...(this.byFile.get(path) ?? [])]));
    return name;
  }

  importInto(file: ParsedFile, tests: string, imports: ScriptImports, style: Style): void {
    const lent = this.byFile.get(file.path);
    if (!lent) return;
    const root = file.syntax.parse(tests, extensionOf(file.path));
    const used = new Set(root.descendantsOfType('identifier').map(({ text }) => text));
    const declared = file.root
      .descendantsOfType(['variable_declarator', 'function_declaration'])
      .map((node) => fieldText(node, 'name'));
    for (const [name, { specifier, file: module = '', imported }] of lent) {
      if (used.has(name) && !imports.isImported(name) && !declared.includes(name))
        imports.need(specifier ?? style.specifierOf(module, file.path), imported, name);
    }
  }
}
