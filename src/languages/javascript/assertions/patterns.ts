import { type PatternName, bound, under } from '../../assertions/terms.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import { partsOf } from '../../syntax/reading.ts';
import { parameterPatternsOf, stringValue } from '../expressions.ts';

export function bindingsOf(pattern: SyntaxNode | null | undefined): PatternName[] {
  switch (pattern?.type) {
    case 'identifier':
      return bound(pattern.text);
    case 'shorthand_property_identifier_pattern':
      return under(pattern.text, bound(pattern.text));
    case 'pair_pattern':
      return under(keyOf(pattern), bindingsOf(pattern.childForFieldName('value')));
    case 'object_pattern':
      return partsOf(pattern).flatMap(bindingsOf);
    case 'array_pattern':
      return partsOf(pattern).flatMap((element, at) => under(at, bindingsOf(element)));
    case 'rest_pattern':
      return under('[]', bindingsOf(pattern.firstNamedChild));
    case 'assignment_pattern':
    case 'object_assignment_pattern':
      return bindingsOf(pattern.childForFieldName('left'));
    default:
      return [];
  }
}

export function parametersOf(callable: SyntaxNode): PatternName[] {
  return parameterPatternsOf(callable)
    .filter(({ type }) => type !== 'this')
    .flatMap((pattern, at) =>
      pattern.type === 'rest_pattern'
        ? under('...', bindingsOf(pattern.firstNamedChild))
        : under(at, bindingsOf(pattern)),
    );
}

export function keyOf(property: SyntaxNode): string {
  const key =
    property.childForFieldName('key') ?? property.childForFieldName('name') ?? property.childForFieldName('property');
  return key ? stringValue(key) : '';
}
