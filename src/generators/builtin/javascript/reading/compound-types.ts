import { stringValue } from '../../../../languages/javascript/expressions.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { declaredName, partsOf } from '../../../../languages/syntax/reading.ts';
import { numberValue, type Value } from '../../model/values.ts';
import { literalOf } from './literals.ts';
import { ANY, NEVER, type Shape, type Slot, unionOf } from '../../model/shapes.ts';

/** The generic types that the language brings. */
export function containerOf(name: string, [first = ANY, second = ANY]: Shape[]): Shape | undefined {
  const keys = (shape: Shape): string[] =>
    shape.kind === 'union'
      ? shape.options.flatMap(keys)
      : shape.kind === 'literal' && shape.value.kind === 'string'
        ? [shape.value.value]
        : [];
  const withFields = (change: (fields: Slot[]) => Slot[]): Shape =>
    first.kind === 'record' ? { ...first, fields: change(first.fields) } : first;
  if (/^(Array|ReadonlyArray|Iterable|ArrayLike)$/.test(name)) return { kind: 'list', item: first };
  if (/^(Readonly)?Set$/.test(name)) return { kind: 'list', item: first, of: 'Set' };
  if (/^(Readonly)?Map$/.test(name))
    return { kind: 'list', item: { kind: 'tuple', items: [first, second] }, of: 'Map' };
  if (name === 'Partial' || name === 'Required')
    return withFields((fields) => fields.map((slot) => ({ ...slot, optional: name === 'Partial' })));
  if (name === 'Pick' || name === 'Omit')
    return withFields((fields) => fields.filter((slot) => keys(second).includes(slot.name) === (name === 'Pick')));
  if (name === 'Readonly' || name === 'NoInfer') return first;
  if (name !== 'Record') return undefined;
  const fields = keys(first).map((key) => ({ name: key, shape: second }));
  return { kind: 'record', fields, ...(fields.length === 0 && { rest: second }) };
}

/** What is all of these at once. */
export function merged(shapes: Shape[]): Shape {
  if (shapes.some(({ kind }) => kind === 'never')) return NEVER;
  const other = shapes.find(({ kind }) => kind !== 'record' && kind !== 'any');
  if (other)
    return other.kind === 'union'
      ? unionOf(other.options.map((option) => merged([option, ...shapes.filter((one) => one !== other)])))
      : other;
  const records = shapes.filter((shape) => shape.kind === 'record');
  const fields = new Map(records.flatMap((record) => record.fields).map((slot) => [slot.name, slot]));
  return { ...Object.assign({ kind: 'record' }, ...records), fields: [...fields.values()] };
}

/** Its members by name where `module` exports it, and otherwise their values. */
export function enumShape(node: SyntaxNode, module?: string): Shape {
  const type = declaredName(node) ?? '';
  const values = partsOf(node.childForFieldName('body')).map((member, at): Value => {
    if (module === undefined) return literalOf(member.childForFieldName('value')) ?? numberValue(at);
    const path = [type, stringValue(member.childForFieldName('name') ?? member)];
    return { kind: 'made', type, call: { callee: { kind: 'constant', module, path }, args: [] } };
  });
  return unionOf(values.map((value) => ({ kind: 'literal', value })));
}
