import { type Lowering, routine } from '../../assertions/lowering.ts';
import {
  block,
  bound,
  declare,
  exit,
  imported,
  named,
  type Routine,
  type IrTerm,
  under,
  WILDCARD,
} from '../../assertions/terms.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import { declaredName, fieldText, partsOf } from '../../syntax/reading.ts';

/** The frameworks' own traits, whose assertions are known by name. */
const FRAMEWORK =
  /^((Any|Async|Fixture\w*?)?(Flat|Fun|Word|Free|Prop|Feature)(Spec|Suite)(Like)?|Specification|(ScalaCheck|CatsEffect|Test|SimpleIO)Suite|ZIOSpecDefault|Matchers|Assertions|BeforeAndAfter\w*|\w+Values|Inside|Inspectors|Eventually|ScalaFutures|\w*Checks|GivenWhenThen|Mock\w+|Serializable)$/;

/** `def f(a)(b)` is a function that returns a function. */
export function lowerFunction({ field }: Lowering, node: SyntaxNode): IrTerm {
  const body = node.childForFieldName('body') ?? node;
  const lists = node
    .childrenForFieldName('parameters')
    .filter(({ type, text }) => type === 'parameters' && !/^\(\s*(implicit|using)\b/.test(text));
  const curried = (lists.length > 0 ? lists : [undefined]).reduceRight(
    (inner: IrTerm, list): Routine => {
      const parameters = partsOf(list).flatMap((parameter, at) =>
        under(parameter.text.endsWith('*') ? '...' : at, bound(declaredName(parameter) ?? '')),
      );
      return routine(body, exit('return', inner), parameters);
    },
    field(node, 'body'),
  );
  return declare(declaredName(node) ?? '', curried);
}

export function lowerType({ parts }: Lowering, node: SyntaxNode): IrTerm {
  const parents = node.childForFieldName('extend')?.childrenForFieldName('type') ?? [];
  const bases = parents
    .flatMap(({ text }) => /(\w+)(\[.*)?$/s.exec(text)?.[1] ?? [])
    .filter((name) => name !== 'with' && !FRAMEWORK.test(name));
  const members = block([
    ...bases.map((name) => declare(WILDCARD, named(name))),
    ...parts(node.childForFieldName('body')),
  ]);
  return declare(declaredName(node) ?? '', { is: 'class', bases: bases.map(named), body: routine(node, members) });
}

export function lowerImport(node: SyntaxNode): IrTerm {
  const path = node
    .childrenForFieldName('path')
    .filter(({ isNamed }) => isNamed)
    .map(({ text }) => text);
  const last = node.lastNamedChild;
  const take = (from: string[], name: string, alias = name): IrTerm => {
    if (/^([_*]|given)$/.test(name))
      return declare(
        WILDCARD,
        from.length === 1 ? named(from.join()) : take(from.slice(0, -1), from.at(-1) ?? '', WILDCARD),
      );
    const value = imported([...from, name].join('.'), from.length === 0 ? undefined : { from: from.join('.'), name });
    return alias === WILDCARD ? value : declare(alias, value);
  };
  if (last?.type === 'identifier') return take(path.slice(0, -1), last.text);
  const selectors = last?.type === 'namespace_selectors' ? partsOf(last) : last ? [last] : [];
  return block(
    selectors.map((selector) => take(path, declaredName(selector) ?? selector.text, fieldText(selector, 'alias'))),
  );
}
