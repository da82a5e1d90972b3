import { block, declare, imported, member, named, type IrTerm, WILDCARD, exportName } from '../../assertions/terms.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import { fieldText, partsOf } from '../../syntax/reading.ts';
import { stringValue } from '../expressions.ts';

function moduleOf(statement: SyntaxNode): IrTerm | undefined {
  const source = statement.childForFieldName('source');
  return source ? imported(stringValue(source)) : undefined;
}

export function lowerImport(statement: SyntaxNode): IrTerm {
  const [clause] = partsOf(statement);
  const module = moduleOf(clause?.type === 'import_require_clause' ? clause : statement);
  if (!module || !clause?.type.endsWith('clause')) return block([]);
  return block(
    partsOf(clause).flatMap((part) => {
      if (part.type === 'identifier') return declare(part.text, member(module, 'default'));
      if (part.type === 'namespace_import') return declare(part.lastNamedChild?.text ?? '', module);
      return specifiers(part).map(([name, alias]) => declare(alias, member(module, name)));
    }),
  );
}

export function lowerExport(statement: SyntaxNode, lower: (node: SyntaxNode) => IrTerm): IrTerm {
  const declaration = statement.childForFieldName('declaration');
  const value = statement.childForFieldName('value');
  if (value) return declare(exportName('default'), lower(value));
  if (declaration) {
    const isDefault = statement.children.some(({ type }) => type === 'default');
    const name = isDefault ? fieldText(declaration, 'name') : undefined;
    return block([lower(declaration), ...(name ? [declare(exportName('default'), named(name))] : [])]);
  }
  const module = moduleOf(statement);
  const clause = partsOf(statement).find(({ type }) => type === 'export_clause' || type === 'namespace_export');
  if (module && clause?.type !== 'export_clause')
    return declare(clause ? exportName(clause.lastNamedChild?.text ?? '') : WILDCARD, module);
  return block(
    specifiers(clause).map(([name, alias]) => declare(exportName(alias), module ? member(module, name) : named(name))),
  );
}

function specifiers(list: SyntaxNode | undefined): [name: string, alias: string][] {
  return partsOf(list).map((specifier) => {
    const name = fieldText(specifier, 'name') ?? '';
    return [name, fieldText(specifier, 'alias') ?? name];
  });
}

/** The variable that `exports.a = …` or `module.exports = …` defines. */
export function exportedBy(target: SyntaxNode): string | undefined {
  const match = /^(?:module\.exports|(?:module\.)?exports\.([\w$]+))$/.exec(target.text);
  return match ? exportName(match[1] ?? 'default') : undefined;
}
