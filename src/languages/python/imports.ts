import type { SyntaxNode } from '../syntax/node.ts';
import { fieldText } from '../syntax/reading.ts';

export interface PythonImport {
  module: string;
  /** What `from module import …` takes out of it. */
  member?: string;
  alias?: string;
}

export function importedNames(statement: SyntaxNode): PythonImport[] {
  const from = fieldText(statement, 'module_name');
  const names = statement.childrenForFieldName('name').map((node) => {
    const isAliased = node.type === 'aliased_import';
    const name = (isAliased ? fieldText(node, 'name') : undefined) ?? node.text;
    const alias = isAliased ? fieldText(node, 'alias') : undefined;
    return from === undefined ? { module: name, alias } : { module: from, member: name, alias };
  });
  return names.length === 0 && from !== undefined ? [{ module: from, member: '*' }] : names;
}
