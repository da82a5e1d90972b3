import { type Lowering, routine } from '../../assertions/lowering.ts';
import { type IrTerm, WILDCARD, block, call, declare, imported, unknown } from '../../assertions/terms.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import { declaredName, partsOf } from '../../syntax/reading.ts';
import { importedNames } from '../imports.ts';
import { parametersOf } from './expressions.ts';

/** After these, a call still runs the function as it is written. */
const TRANSPARENT = /^@\s*([\w.]*\.)?(\w*fixture|staticmethod|classmethod|(async)?contextmanager|wraps|override)\b/;
const PATCH = /^@\s*([\w.]*\.)?patch(\.object)?\s*\(/;

const define = (name: string, value: IrTerm): IrTerm => declare(name, value, 'function');

export function lowerDefinition(lowering: Lowering, node: SyntaxNode, decorators: SyntaxNode[] = []): IrTerm {
  const plain =
    node.type === 'class_definition' ? lowerClass(lowering, node) : lowerFunction(lowering, node, decorators);
  const wrappers = decorators.filter(({ text }) => !TRANSPARENT.test(text) && !PATCH.test(text));
  const name = declaredName(node) ?? '';
  if (wrappers.length === 0 || (plain.is === 'class' && /^Test|Test(s|Case)?$/.test(name))) return define(name, plain);
  const applied = wrappers.reduceRight(
    (inner, wrapper) => call(lowering.common.inner(wrapper), [inner], wrapper.line),
    plain,
  );
  // The function stays in sight, for whoever calls the result.
  return define(name, node.closest('function_definition') ? applied : unknown(plain));
}

function lowerClass({ parts, field }: Lowering, node: SyntaxNode): IrTerm {
  return {
    is: 'class',
    bases: parts(node.childForFieldName('superclasses')),
    body: routine(node, field(node, 'body')),
  };
}

function lowerFunction({ field, common }: Lowering, node: SyntaxNode, decorators: SyntaxNode[]): IrTerm {
  const parameters = parametersOf(node, decorators.some(({ text }) => text.endsWith('staticmethod')) ? 1 : 0);
  const free = parameters.filter(({ name }) => name !== 'self' && name !== 'cls');
  // The lowest patch makes the first argument, unless it was given its replacement.
  const patches = decorators
    .filter(({ text }) => PATCH.test(text))
    .reverse()
    .map((decorator) => {
      const patch = common.inner(decorator);
      const given = patch.is === 'call' ? patch.args.filter(({ key }) => key === undefined || key === 'new').length : 0;
      const isReplaced = given > (PATCH.exec(decorator.text)?.[2] ? 2 : 1);
      return define((isReplaced ? undefined : free.shift()?.name) ?? '', patch);
    });
  return routine(node, block([...patches, field(node, 'body')]), parameters);
}

export function lowerImport(statement: SyntaxNode): IrTerm {
  const isWildcard = partsOf(statement).some(({ type }) => type === 'wildcard_import');
  return block(
    importedNames(statement).map(({ module, member, alias }) => {
      if (isWildcard) return define(WILDCARD, imported(module));
      if (member) return define(alias ?? member, imported(`${module}:${member}`, { from: module, name: member }));
      const [top = module] = module.split('.');
      return alias ? define(alias, imported(module)) : define(top, imported(top));
    }),
  );
}
