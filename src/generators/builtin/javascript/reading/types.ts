import { stringValue } from '../../../../languages/javascript/expressions.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { ancestorsOf, declaredName, fieldText, partsOf } from '../../../../languages/syntax/reading.ts';
import { ANY, NEVER, type Shape, type Slot, unionOf } from '../../model/shapes.ts';
import { NULL, UNDEFINED } from '../../model/values.ts';
import { isTypeScript } from '../compile.ts';
import { BUILT_IN_SHAPES, typedCallback, untypedCallback, withoutRecorder } from './callbacks.ts';
import { containerOf, enumShape, keysOf, lookedUp, merged, shapeOfConstant } from './compound-types.ts';
import { typedefIn } from './jsdoc.ts';
import { literalOf } from './literals.ts';
import { CLASSES, FUNCTIONS } from './node-types.ts';
import type { Sources } from './sources.ts';

const MAX_DEPTH = 6;
/** Types that name each other many times over would unfold without end. */
const MAX_EXPANSIONS = 1500;
/** A test fills in a larger type only as far as the code reads it. */
const MAX_REQUIRED_FIELDS = 6;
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
    const parts = partsOf(node);
    const read = (part: SyntaxNode | null | undefined): Shape => this.read(part, scope);
    switch (node.type) {
      case 'type_annotation':
      case 'parenthesized_type':
      case 'readonly_type':
      case 'constraint':
      case 'optional_type':
        return read(parts[0]);
      case 'required_parameter':
      case 'optional_parameter':
        return read(node.childForFieldName('type'));
      case 'predefined_type':
      case 'type_identifier':
      case 'identifier':
        return this.named(node, node.text, [], scope);
      case 'generic_type':
        return this.named(
          node,
          declaredName(node) ?? '',
          partsOf(node.childForFieldName('type_arguments')).map(read),
          scope,
        );
      case 'literal_type': {
        const value = literalOf(parts[0]);
        return value ? { kind: 'literal', value } : NEVER;
      }
      case 'union_type':
        return unionOf(parts.map(read));
      case 'intersection_type':
        return merged(parts.map(read));
      case 'array_type':
        return { kind: 'list', item: read(parts[0]) };
      case 'tuple_type':
        return { kind: 'tuple', items: parts.filter(({ type }) => type !== 'rest_type').map(read) };
      case 'object_type':
      case 'interface_body':
        return this.record(parts, scope);
      case 'function_type':
      case 'method_signature':
        return this.callback(node, scope);
      case 'lookup_type':
        return lookedUp(read(parts[0]), read(parts[1])) ?? this.guess(TEXT);
      case 'index_type_query':
        return keysOf(read(parts[0])) ?? this.guess(TEXT);
      case 'type_query': {
        const value = this.sources.declarationOf(scope.file, parts[0]?.text ?? '')?.node.childForFieldName('value');
        return (value && shapeOfConstant(value)) ?? this.guess(NEVER);
      }
      case 'type_predicate':
      case 'type_predicate_annotation':
        return { kind: 'boolean' };
      default:
        return this.guess(
          node.type === 'conditional_type' ? ANY : node.type === 'template_literal_type' ? TEXT : NEVER,
        );
    }
  }

  private record(members: SyntaxNode[], scope: Scope): Shape {
    const index = members.find(({ type }) => type === 'index_signature');
    const fields = members.flatMap((member): Slot[] => {
      const key = member !== index && member.childForFieldName('name');
      if (!key) return [];
      const name = stringValue(key);
      const shape = this.read(member.type === 'method_signature' ? member : member.childForFieldName('type'), {
        ...scope,
        name,
      });
      return [{ name, shape: withoutRecorder(shape), optional: member.children.some(({ type }) => type === '?') }];
    });
    const required = fields.filter(({ optional }) => !optional);
    if (required.length > MAX_REQUIRED_FIELDS || required.some(({ shape }) => shape.kind === 'never')) {
      this.guessed = true;
      for (const slot of required) Object.assign(slot, { optional: true, usual: true });
    }
    const rest = index && this.read(index.childForFieldName('type'), scope);
    if (index?.descendantsOfType('mapped_type_clause').length) this.guessed = true;
    return { kind: 'record', fields: fields.filter(({ shape }) => shape.kind !== 'never'), ...(rest && { rest }) };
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

  private named(node: SyntaxNode, name: string, args: Shape[], scope: Scope): Shape {
    const generic = ancestorsOf(node, [...FUNCTIONS, ...CLASSES])
      .flatMap((owner) => partsOf(owner.childForFieldName('type_parameters')))
      .findLast((parameter) => declaredName(parameter) === name);
    const known = scope.arguments.get(name);
    if (known) return known;
    if (scope.open.includes(name) || ++this.expansions > MAX_EXPANSIONS || scope.open.length > MAX_DEPTH) return NEVER;
    const inside = { ...scope, open: [...scope.open, name] };
    if (generic) return this.read(generic.childForFieldName('constraint'), inside);
    const declaration = this.sources.declarationOf(scope.file, name);
    if (declaration) return this.declared(declaration.node, args, { ...inside, file: declaration.file });
    if (name === 'Function') return untypedCallback(scope.name, isTypeScript(scope.file));
    const typedef = typedefIn(this.sources.treeOf(scope.file), name);
    const shape =
      SIMPLE.get(name) ?? containerOf(name, args) ?? (typedef === undefined ? typedef : this.readText(typedef, inside));
    return shape ?? (isTypeScript(scope.file) ? NEVER : this.guess(ANY));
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
    if (node.type === 'enum_declaration') {
      const isExported = node.parent?.type === 'export_statement';
      if (isExported) this.enumFiles.add(scope.file);
      return isExported ? enumShape(node, scope.file) : this.guess(enumShape(node));
    }
    // A constant that shares its name with a type is no class.
    if (node.type === 'variable_declarator' && isTypeScript(scope.file)) return this.guess(ANY);
    const type = declaredName(node) ?? '';
    this.classes.set(type, scope.file);
    return { kind: 'instance', type };
  }
}
