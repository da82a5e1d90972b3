import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, lastNameIn, partsOf } from '../syntax/reading.ts';
import { stringValue, WRAPPERS } from './expressions.ts';

/** For each node that binds a value, the field that holds the name. */
const BINDERS: Record<string, string> = {
  variable_declarator: 'name',
  assignment_expression: 'left',
  augmented_assignment_expression: 'left',
  pair: 'key',
  field_definition: 'property',
  public_field_definition: 'name',
};

/** What a value passes through on its way to a name, as in `const Row = memo(() => …)`. */
const CARRIERS = new Set([
  ...WRAPPERS,
  'arguments',
  'call_expression',
  'new_expression',
  'member_expression',
  'await_expression',
  'ternary_expression',
  'binary_expression',
  'array',
]);

const MAX_CLIMB = 12;
const DOTTED_NAME = /^[\p{L}_$#][\p{L}\d_$#.]*$/u;

/** The name that a function, class or object is assigned to. */
export function boundName(node: SyntaxNode, through: ReadonlySet<string> = WRAPPERS, climbed = 0): string | undefined {
  let holder = node.parent;
  while (holder && through.has(holder.type) && climbed++ < MAX_CLIMB) holder = holder.parent;
  if (!holder || climbed > MAX_CLIMB) return undefined;
  if (holder.type === 'export_statement') return declaredName(node) ?? 'default';
  const field = BINDERS[holder.type];
  const target = field ? holder.childForFieldName(field) : null;
  if (!target) return undefined;
  return holder.type === 'pair' ? memberName(holder, target, climbed) : assignedName(target, node);
}

/** A key, after the name of the object that holds it. */
export function memberName(member: SyntaxNode, key: SyntaxNode, climbed = 0): string {
  const name = stringValue(key).replace(/\s+/g, ' ');
  const object = member.parent;
  const owner =
    object?.type === 'object' ? (boundName(object, WRAPPERS, climbed + 1) ?? computedName(object)) : undefined;
  return owner && owner !== 'default' ? `${owner}.${name}` : name;
}

/** For the object in Vue's `const total = computed({ get, set })`. */
function computedName(object: SyntaxNode): string | undefined {
  const call = object.parent?.type === 'arguments' ? object.parent.parent : null;
  return call?.firstNamedChild?.text === 'computed' ? boundName(call) : undefined;
}

/** A component has many watchers, which differ in what they watch: `watch(query)`, and `watch(id).source` for a getter. */
function watcherName(callback: SyntaxNode, callee: string): string | undefined {
  const [source] = /^(watch([A-Z]\w*)?|whenever)$/.test(callee) ? partsOf(callback.parent) : [];
  const names = (source?.type === 'array' ? partsOf(source) : [source]).map((each) => {
    const watched = (each?.type === 'arrow_function' ? each.childForFieldName('body') : each)?.text ?? '';
    return /^(?:[\w$]+\??\.)*?([\w$]+)(?:\.value)?$/.exec(watched)?.[1];
  });
  if (names.length === 0 || names.includes(undefined) || /Effect$/.test(callee)) return undefined;
  return `${callee}(${names.join()})${source === callback ? '.source' : ''}`;
}

function assignedName(target: SyntaxNode, value: SyntaxNode): string | undefined {
  const written = stringValue(target);
  if (written === 'module.exports' || written === 'exports') return declaredName(value) ?? 'default';
  if (!DOTTED_NAME.test(written)) return undefined;
  return written.replace(/^(module\.exports|exports|this)\.|(?<=\.)prototype\.|\.prototype$/g, '');
}

/** A callback outside every function takes the name that its call's result gets, or else the callee's. */
export function nameOrphan(node: SyntaxNode): string | undefined {
  const name = boundName(node, CARRIERS);
  if (name || node.parent?.type !== 'arguments') return name;
  const callee = node.parent.parent?.firstNamedChild;
  if (callee?.type !== 'identifier' && callee?.type !== 'member_expression') return undefined;
  return watcherName(node, callee.text) ?? (DOTTED_NAME.test(callee.text) ? callee.text : lastNameIn(callee));
}
