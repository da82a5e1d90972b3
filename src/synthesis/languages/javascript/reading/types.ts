import { stringValue } from '../../../../languages/javascript/expressions.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { ancestorsOf, declaredName, fieldText, partsOf } from '../../../../languages/syntax/reading.ts';
import { ANY, NEVER, type Shape, type Slot, unionOf } from '../../../model/shapes.ts';
import { NULL, UNDEFINED } from '../../../model/values.ts';
import { isTypeScript } from '../compile.ts';
import { BUILT_IN_SHAPES, typedCallback, untypedCallback, withoutRecorder } from './callbacks.ts';
import { containerOf, enumShape, keysOf, lookedUp, merged, shapeOfConstant } from './compound-types.ts';
import { typedefIn } from './jsdoc.ts';
import { CLASSES, FUNCTIONS } from './node-types.ts';
import type { Sources } from './sources.ts';

const MAX_DEPTH = 6;
/** Types that name each other many times over would unfold without end. */
const MAX_EXPANSIONS = 1500;
/** A test fills in a larger type only as far as the code reads it. */
const MAX_REQUIRED_FIELDS = 6;
const MAX_STUBS = 3;
const TEXT: Shape = { kind: 'string' };
const ANY_RECORD: Shape = { kind: 'record', fields: [], rest: ANY };
const SIMPLE = new Map<string, Shape>([
  ...(['number', 'string', 'boolean'] as const).map((kind): [string, Shape] => [kind, { kind }]),
  ['any', ANY],
  ['unknown', ANY],
  ['object', ANY_RECORD],
  ['Object', ANY_RECORD],
  ['never', NEVER],
  ['null', { kind: 'literal', value: NULL }],
  ['undefined', { kind: 'literal', value: UNDEFINED }],
  ['void', { kind: 'literal', value: UNDEFINED }],
  ['PropertyKey', { kind: 'string' }],
  ...BUILT_IN_SHAPES,
]);

const WRAPPERS = /^(type_annotation|(parenthesized|readonly|optional)_type|constraint)$/;
const NAMES = /^(predefined_type|(nested_)?type_identifier|identifier|generic_type)$/;
const BUILT_FROM_PARTS: Record<string, (parts: Shape[]) => Shape | undefined> = {
  union_type: unionOf,
  intersection_type: merged,
  array_type: ([item = ANY]) => ({ kind: 'list', item }),
  tuple_type: (items) => ({ kind: 'tuple', items }),
  lookup_type: ([holder = ANY, key = ANY]) => lookedUp(holder, key),
  index_type_query: ([holder = ANY]) => keysOf(holder),
};
const GUESSES: Record<string, Shape> = {
  conditional_type: ANY,
  template_literal_type: TEXT,
  lookup_type: TEXT,
  index_type_query: TEXT,
};
const guessFor = (kind: string): Shape => GUESSES[kind] ?? NEVER;

interface Scope {
  file: string;
  /** The parameter's name, which is all that is known of a plain `Function`. */
  name: string;
  arguments: ReadonlyMap<string, Shape>;
  /** The named types being read, so that one that holds itself ends. */
  open: string[];
}

/** Turns written types into shapes. It reads syntax only, so types that are computed are beyond it. */
export class TypeReader {
  /** The project's classes that were met, with their files. */
  readonly classes = new Map<string, string>();
  readonly enumFiles = new Set<string>();
  /** Set when a shape is a guess, so that a compiler may not accept what fits it. */
  guessed = false;
  private expansions = 0;
  private readonly sources: Sources;

  constructor(sources: Sources) {
    this.sources = sources;
  }

  shapeOf(node: SyntaxNode, file: string, name: string): Shape {
    this.expansions = 0;
    return this.read(node, { file, name, arguments: new Map(), open: [] });
  }

  shapeOfText(type: string, file: string, name: string): Shape {
    this.expansions = 0;
    return this.readText(type, { file, name, arguments: new Map(), open: [] });
  }

  private readText(type: string, scope: Scope): Shape {
    const root = this.sources.parse(`type T = ${type}`);
    return this.read(root?.hasError ? undefined : root?.firstNamedChild?.childForFieldName('value'), scope);
  }

  private guess(shape: Shape): Shape {
    this.guessed = true;
    return shape;
  }

  private read(node: SyntaxNode | null | undefined, scope: Scope): Shape {
    if (!node) return ANY;
    const read = (part: SyntaxNode | null | undefined): Shape => this.read(part, scope);
    const parts = partsOf(node).filter(({ type }) => type !== 'rest_type');
    const kind = node.type;
    if (WRAPPERS.test(kind)) return read(parts[0]);
    if (kind.endsWith('_parameter')) return read(node.childForFieldName('type'));
    if (NAMES.test(kind)) return this.named(node, partsOf(node.childForFieldName('type_arguments')).map(read), scope);
    if (/^(object_type|interface_body)$/.test(kind)) return this.record(parts, scope);
    if (/^(function_type|method_signature)$/.test(kind)) return this.callback(node, scope);
    const built = BUILT_FROM_PARTS[kind];
    return (built ? built(parts.map(read)) : this.constant(node, scope)) ?? this.guess(guessFor(kind));
  }

  /** A type that is one value, or is taken from one. */
  private constant(node: SyntaxNode, scope: Scope): Shape | undefined {
    const [first] = partsOf(node);
    if (node.type.startsWith('type_predicate')) return { kind: 'boolean' };
    if (node.type === 'literal_type') return (first && shapeOfConstant(first)) ?? NEVER;
    const declaration = node.type === 'type_query' && this.sources.declarationOf(scope.file, first?.text ?? '');
    const value = declaration && declaration.node.childForFieldName('value');
    return value ? shapeOfConstant(value) : undefined;
  }

  private record(members: SyntaxNode[], scope: Scope): Shape {
    const index = members.find(({ type }) => type === 'index_signature');
    const fields = members.flatMap((member) => (member === index ? [] : (this.field(member, scope) ?? [])));
    const required = fields.filter(({ optional }) => !optional);
    if (isArrayLike(required)) return { kind: 'list', item: ANY };
    if (needsMock(required)) return NEVER;
    const isAbridged = required.length > MAX_REQUIRED_FIELDS || required.some(({ shape }) => shape.kind === 'never');
    if (isAbridged) for (const slot of required) Object.assign(slot, { optional: true, usual: true });
    return {
      kind: 'record',
      fields: fields.filter(({ shape }) => shape.kind !== 'never'),
      ...(isAbridged && { abridged: true }),
      ...(index && { rest: this.rest(index, scope) }),
    };
  }

  private field(member: SyntaxNode, scope: Scope): Slot | undefined {
    const key = member.childForFieldName('name');
    if (!key) return undefined;
    const name = stringValue(key);
    const shape = this.read(member.type === 'method_signature' ? member : member.childForFieldName('type'), {
      ...scope,
      name,
    });
    return { name, shape: withoutRecorder(shape), optional: member.children.some(({ type }) => type === '?') };
  }

  private rest(signature: SyntaxNode, scope: Scope): Shape {
    const shape = this.read(signature.childForFieldName('type'), scope);
    return signature.descendantsOfType('mapped_type_clause').length > 0 ? this.guess(shape) : shape;
  }

  private callback(node: SyntaxNode, scope: Scope): Shape {
    const written = (fieldText(node, 'return_type') ?? 'any').replace(/^:\s*/, '');
    const promised = /^Promise(?:Like)?<([^]*)>$/.exec(written)?.[1];
    const returned = node.childForFieldName('return_type');
    const result = promised
      ? this.read(returned?.descendantsOfType('type_arguments')[0]?.firstNamedChild, scope)
      : this.read(returned, scope);
    const parameters = partsOf(node.childForFieldName('parameters')).map((parameter) => this.read(parameter, scope));
    return typedCallback(parameters, /^void\b/.test(promised ?? written) ? undefined : result, promised !== undefined);
  }

  private named(node: SyntaxNode, args: Shape[], scope: Scope): Shape {
    const name = (node.type === 'generic_type' && declaredName(node)) || node.text;
    const generic = ancestorsOf(node, [...FUNCTIONS, ...CLASSES])
      .flatMap((owner) => partsOf(owner.childForFieldName('type_parameters')))
      .findLast((parameter) => declaredName(parameter) === name);
    const known = scope.arguments.get(name);
    if (known) return known;
    if (scope.open.includes(name) || ++this.expansions > MAX_EXPANSIONS || scope.open.length > MAX_DEPTH) return NEVER;
    const inside = { ...scope, open: [...scope.open, name] };
    if (generic) return this.read(generic.childForFieldName('constraint'), inside);
    const declaration = this.sources.declarationOf(scope.file, name);
    return declaration
      ? this.declared(declaration.node, args, { ...inside, file: declaration.file })
      : this.undeclared(name, args, inside);
  }

  /** One of the language's own types, or a JSDoc typedef. */
  private undeclared(name: string, args: Shape[], scope: Scope): Shape {
    const isTyped = isTypeScript(scope.file);
    if (name === 'Function') return untypedCallback(scope.name, isTyped);
    const known = SIMPLE.get(name) ?? containerOf(name, args);
    if (known) return known;
    const typedef = typedefIn(this.sources.treeOf(scope.file), name);
    if (typedef !== undefined) return this.readText(typedef, scope);
    return isTyped ? NEVER : this.guess(ANY);
  }

  private declared(node: SyntaxNode, args: Shape[], outer: Scope): Shape {
    const parameters = partsOf(node.childForFieldName('type_parameters'));
    const scope = {
      ...outer,
      arguments: new Map(parameters.map((one, at) => [declaredName(one) ?? '', args[at] ?? ANY])),
    };
    if (node.type === 'type_alias_declaration') return this.read(node.childForFieldName('value'), scope);
    if (node.type === 'interface_declaration') {
      const bases = partsOf(partsOf(node).find(({ type }) => type === 'extends_type_clause'));
      return merged([...bases, node.childForFieldName('body')].map((part) => this.read(part, scope)));
    }
    if (node.type === 'enum_declaration') return this.enumeration(node, scope.file);
    // A constant that shares its name with a type is no class.
    if (node.type === 'variable_declarator' && isTypeScript(scope.file)) return this.guess(ANY);
    const type = declaredName(node) ?? '';
    this.classes.set(type, scope.file);
    return { kind: 'instance', type };
  }

  private enumeration(node: SyntaxNode, file: string): Shape {
    if (node.parent?.type !== 'export_statement') return this.guess(enumShape(node));
    this.enumFiles.add(file);
    return enumShape(node, file);
  }
}

/** A type that asks only for what every array has, such as `forEach`, is most simply given one. */
const isArrayLike = (required: Slot[]): boolean =>
  required.every(({ name }) => name in Array.prototype) &&
  required.some(({ name }) => /^(forEach|map|slice)$/.test(name));

/** An object that is mostly behaviour. A few stub functions in its place would test nothing. */
const needsMock = (required: Slot[]): boolean =>
  required.filter(({ shape }) => shape.kind === 'never' || (shape.kind === 'code' && shape.of === 'function')).length >
  MAX_STUBS;
