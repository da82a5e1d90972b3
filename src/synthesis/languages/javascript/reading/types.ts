import type TS from 'typescript';
import { alternativesOf, ANY, NEVER, type Shape, type Slot, unionOf } from '../../../model/shapes.ts';
import { isAbsent, NULL, numberValue, stringValue, UNDEFINED, type Value } from '../../../model/values.ts';
import { BUILT_IN_SHAPES, typedCallback, untypedCallback, withoutRecorder } from './callbacks.ts';
import type { Compilation } from './checker.ts';

const MAX_DEPTH = 10;
/** Types that name each other many times over would unfold without end. */
const MAX_EXPANSIONS = 1500;
/** A test fills in a larger type only as far as the code reads it. */
const MAX_REQUIRED_FIELDS = 6;
/** An object with more functions than this is mostly behaviour, and stubs in its place would test nothing. */
export const MAX_STUBS = 3;
const TEXT: Shape = { kind: 'string' };
const ANY_RECORD: Shape = { kind: 'record', fields: [], rest: ANY };
const literal = (value: Value): Shape => ({ kind: 'literal', value });
/** By the checker's name for the type. */
const INTRINSICS = new Map<string, Shape | undefined>([
  ...(['number', 'string', 'boolean', 'any', 'never'] as const).map((kind): [string, Shape] => [kind, { kind }]),
  ...['bigint', 'symbol'].map((name): [string, Shape | undefined] => [name, BUILT_IN_SHAPES.get(name)]),
  ...[true, false].map((value): [string, Shape] => [String(value), literal({ kind: 'boolean', value })]),
  ['unknown', ANY],
  ['object', ANY_RECORD],
  ['null', literal(NULL)],
  ['undefined', literal(UNDEFINED)],
  ['void', literal(UNDEFINED)],
]);

/** What of the project a test has to import, to make values of the types that were read. */
export interface TypeImports {
  /** With their files. */
  classes: Map<string, string>;
  enumFiles: Set<string>;
}

/** Turns the type of one parameter into a shape. `name` is all that is known of a plain `Function`. */
export class TypeReader {
  /** Set when the shape is a guess, so that a compiler may not accept what fits it. */
  guessed = false;
  private expansions = 0;
  /** The types being read, so that one that holds itself ends. */
  private readonly open: TS.Type[] = [];
  private readonly ts: Compilation['ts'];
  private readonly checker: TS.TypeChecker;
  private readonly fileOf: Compilation['fileOf'];
  private readonly imports: TypeImports;
  private readonly isTyped: boolean;

  constructor({ ts, checker, fileOf }: Compilation, imports: TypeImports, isTyped: boolean) {
    this.ts = ts;
    this.checker = checker;
    this.fileOf = fileOf;
    this.imports = imports;
    this.isTyped = isTyped;
  }

  /** The checker would reorder a union, and lose all of it to one member that it cannot resolve. */
  written(node: TS.TypeNode, name: string): Shape {
    if (this.ts.isUnionTypeNode(node)) return unionOf(node.types.map((option) => this.written(option, name)));
    if (this.ts.isParenthesizedTypeNode(node)) return this.written(node.type, name);
    return this.read(this.checker.getTypeFromTypeNode(node), name);
  }

  read(type: TS.Type, name: string): Shape {
    const { TypeFlags } = this.ts;
    const { intrinsicName } = type as { intrinsicName?: string };
    if (intrinsicName) return INTRINSICS.get(intrinsicName) ?? this.foreign();
    if (type.flags & TypeFlags.EnumLike && !type.isUnion()) return this.member(type);
    if (type.isLiteral()) return this.constant(type);
    if (type.flags & TypeFlags.StringLike) return this.guess(TEXT);
    if (this.open.includes(type) || this.open.length > MAX_DEPTH || ++this.expansions > MAX_EXPANSIONS) return NEVER;
    this.open.push(type);
    const shape = this.compound(type, name);
    this.open.pop();
    return shape;
  }

  private guess(shape: Shape): Shape {
    this.guessed = true;
    return shape;
  }

  /** A type that did not resolve, or a library's class. JavaScript may get by with what the code uses of it. */
  private foreign(): Shape {
    return this.isTyped ? NEVER : this.guess(ANY);
  }

  private constant({ value }: TS.LiteralType): Shape {
    if (typeof value === 'object') return this.guess(INTRINSICS.get('bigint') ?? NEVER);
    return literal(typeof value === 'string' ? stringValue(value) : numberValue(value));
  }

  /** An enum's member by name where the project exports the enum, and otherwise its value. */
  private member(type: TS.Type): Shape {
    const { ts } = this;
    const owner = ts.findAncestor(type.symbol.valueDeclaration, ts.isEnumDeclaration);
    const isExported =
      owner && ts.isSourceFile(owner.parent) && ts.getCombinedModifierFlags(owner) & ts.ModifierFlags.Export;
    const module = isExported ? this.fileOf(owner) : undefined;
    if (!owner || module === undefined) return this.guess(type.isLiteral() ? this.constant(type) : { kind: 'number' });
    this.imports.enumFiles.add(module);
    const member = type.symbol.flags & ts.SymbolFlags.EnumMember ? type.symbol.name : owner.members[0]?.name.getText();
    const callee = { kind: 'constant' as const, module, path: [owner.name.text, member ?? ''] };
    return literal({ kind: 'made', type: owner.name.text, call: { callee, args: [] } });
  }

  private compound(type: TS.Type, name: string): Shape {
    const { TypeFlags } = this.ts;
    if (type.isUnion()) return this.union(type.types, name);
    if (type.isIntersection()) return this.intersection(type, name);
    if (type.flags & TypeFlags.Object) return this.object(type as TS.ObjectType, name);
    if (type.flags & TypeFlags.Index) {
      const keys = this.checker.getApparentType((type as TS.IndexType).type).getProperties();
      return keys.length > 0 ? unionOf(keys.map((key) => literal(stringValue(key.name)))) : this.guess(TEXT);
    }
    const declared = type.symbol?.declarations?.find(this.ts.isTypeParameterDeclaration)?.constraint;
    if (declared) return this.written(declared, name);
    // What depends on a type argument is known only as far as its constraint.
    const constraint = this.checker.getBaseConstraintOfType(type);
    const shape = constraint && constraint !== type ? this.read(constraint, name) : ANY;
    return type.flags & TypeFlags.TypeParameter ? shape : this.guess(shape);
  }

  private union(types: TS.Type[], name: string): Shape {
    const { BooleanLiteral, ESSymbol, String } = this.ts.TypeFlags;
    const count = (flag: TS.TypeFlags): number => types.filter(({ flags }) => flags & flag).length;
    // Of `PropertyKey`, texts are enough.
    if (types.length === 3 && count(ESSymbol | String) === 2) return TEXT;
    const options = types.map((type): Shape => {
      return type.flags & BooleanLiteral && count(BooleanLiteral) > 1 ? { kind: 'boolean' } : this.read(type, name);
    });
    // The checker lists `null` and `undefined` first, and the first option is the one that input starts from.
    const isNothing = (shape: Shape): number => Number(shape.kind === 'literal' && isAbsent(shape.value));
    return unionOf(options.sort((a, b) => isNothing(a) - isNothing(b)));
  }

  private intersection(type: TS.IntersectionType, name: string): Shape {
    const { checker, ts } = this;
    const constraint = checker.getBaseConstraintOfType(type) ?? type;
    if (constraint !== type) return this.read(constraint, name);
    // Members that contradict each other leave nothing, and no fields.
    if (checker.typeToString(type) === 'never') return NEVER;
    const core = type.types.find(
      (part) =>
        !(part.flags & (ts.TypeFlags.Object | ts.TypeFlags.NonPrimitive | ts.TypeFlags.Instantiable)) ||
        part.getCallSignatures().length > 0 ||
        checker.isArrayLikeType(part) ||
        this.classOf(part),
    );
    if (!core) return type.getProperties().length > 0 ? this.record(type, name) : this.guess(ANY);
    const shape = this.read(core, name);
    const asksMore = type.types.some((part) => part !== core && this.requiredOf(part).length > 0);
    if (!asksMore) return shape;
    // A brand is there only for the compiler, but an array is no record of further fields.
    return shape.kind === 'list' ? NEVER : this.guess(shape);
  }

  private object(type: TS.ObjectType, name: string): Shape {
    const { checker, ts } = this;
    const args = type.objectFlags & ts.ObjectFlags.Reference ? checker.getTypeArguments(type as TS.TypeReference) : [];
    if (checker.isTupleType(type)) {
      const { fixedLength, minLength } = (type as TS.TupleTypeReference).target;
      const items = args.slice(0, fixedLength).map((item) => this.read(item, name));
      return { kind: 'tuple', items: items.map((item, at) => (at < minLength ? item : present(item))) };
    }
    const builtIn = this.builtIn(type, args, name);
    if (builtIn) return builtIn;
    const declaration = this.classOf(type);
    if (declaration) return this.instance(declaration);
    if (type.getConstructSignatures().length > 0) return this.foreign();
    const signature = type.getCallSignatures().at(-1);
    return signature ? this.callback(signature, name) : this.record(type, name);
  }

  /** The types of the language and of its runtime, which are global. */
  private builtIn(type: TS.Type, args: readonly TS.Type[], name: string): Shape | undefined {
    const isGlobal = (node: TS.Node): boolean => !this.fileOf(node) && !this.ts.isExternalModule(node.getSourceFile());
    if (!type.symbol?.declarations?.some(isGlobal)) return undefined;
    const own = type.symbol.name;
    const arg = (at: number): Shape => (args[at] ? this.read(args[at], name) : ANY);
    if (/^(Array|ReadonlyArray|Iterable|ArrayLike)$/.test(own)) return { kind: 'list', item: arg(0) };
    if (/^(Readonly)?Set$/.test(own)) return { kind: 'list', item: arg(0), of: 'Set' };
    if (/^(Readonly)?Map$/.test(own))
      return { kind: 'list', item: { kind: 'tuple', items: [arg(0), arg(1)] }, of: 'Map' };
    if (own === 'Function') return untypedCallback(name, this.isTyped);
    if (own === 'Object') return ANY_RECORD;
    const hasMethods = this.requiredOf(type).some(({ flags }) => flags & this.ts.SymbolFlags.Method);
    return BUILT_IN_SHAPES.get(own) ?? (hasMethods && !own.startsWith('__') ? this.foreign() : undefined);
  }

  /** What declares the class of which the type is an instance. */
  private classOf(type: TS.Type): TS.Declaration | undefined {
    const { symbol } = type;
    const isClassItself = (type as TS.ObjectType).objectFlags & this.ts.ObjectFlags.Anonymous;
    return symbol && symbol.flags & this.ts.SymbolFlags.Class && !isClassItself ? symbol.valueDeclaration : undefined;
  }

  private instance(declaration: TS.Declaration): Shape {
    const [file, type] = [this.fileOf(declaration), this.ts.getNameOfDeclaration(declaration)?.getText()];
    if (file === undefined || type === undefined) return this.foreign();
    this.imports.classes.set(type, file);
    return { kind: 'instance', type };
  }

  private callback(signature: TS.Signature, name: string): Shape {
    const { checker, ts } = this;
    // JSDoc that names a function means what `new` makes of it.
    if (!this.isTyped && signature.declaration && ts.isFunctionDeclaration(signature.declaration))
      return this.foreign();
    if (!this.isTyped && !signature.declaration?.type) return untypedCallback(name);
    // A stub computes only with plain values, so objects are not unfolded.
    const parameters = signature.parameters
      .map((parameter) => checker.getTypeOfSymbol(parameter))
      .map((type) => (type.flags & ts.TypeFlags.Object ? NEVER : this.read(type, name)));
    const returned = signature.getReturnType();
    const isAsync = /^Promise(Like)?$/.test(returned.symbol?.name ?? '');
    const [result = returned] = isAsync ? checker.getTypeArguments(returned as TS.TypeReference) : [];
    const isVoid = (result.isUnion() ? result.types : [result]).some(({ flags }) => flags & ts.TypeFlags.Void);
    return typedCallback(parameters, isVoid ? undefined : this.read(result, name), isAsync);
  }

  private requiredOf(type: TS.Type): TS.Symbol[] {
    return type.getProperties().filter(({ flags }) => !(flags & this.ts.SymbolFlags.Optional));
  }

  private record(type: TS.Type, name: string): Shape {
    const required = this.requiredOf(type);
    const index = type.getStringIndexType() ?? type.getNumberIndexType();
    if (isArrayLike(required)) return { kind: 'list', item: index ? this.read(index, name) : ANY };
    if (required.filter(({ flags }) => flags & this.ts.SymbolFlags.Method).length > MAX_STUBS) return NEVER;
    const fields = type.getProperties().map((field) => this.field(field, !required.includes(field)));
    if (fields.length === 0 && !index && (type as TS.ObjectType).objectFlags & this.ts.ObjectFlags.Mapped)
      return this.unmapped(type, name);
    const needed = fields.filter(({ optional }) => !optional);
    if (needed.filter(({ shape }) => isStub(shape)).length > MAX_STUBS) return NEVER;
    const isAbridged = needed.length > MAX_REQUIRED_FIELDS || needed.some(({ shape }) => shape.kind === 'never');
    if (isAbridged) for (const slot of needed) Object.assign(slot, { optional: true, usual: true });
    return {
      kind: 'record',
      fields: fields.filter(({ shape }) => shape.kind !== 'never'),
      ...(isAbridged && { abridged: true }),
      ...(index && { rest: this.read(index, name) }),
    };
  }

  private field(symbol: TS.Symbol, optional: boolean): Slot {
    const { name } = symbol;
    const shape = isSymbolKey(name) ? NEVER : withoutRecorder(this.read(this.checker.getTypeOfSymbol(symbol), name));
    return { name, shape: optional ? present(shape) : shape, optional };
  }

  /** `Record<K, V>` or `Partial<T>`, whose keys are not known before a call. */
  private unmapped({ aliasSymbol, aliasTypeArguments: [first, second] = [] }: TS.Type, name: string): Shape {
    if (second && aliasSymbol?.name === 'Record') return { kind: 'record', fields: [], rest: this.read(second, name) };
    return first && aliasSymbol?.name === 'Readonly' ? this.read(first, name) : this.guess(ANY_RECORD);
  }
}

/** The checker adds `undefined` to the type of what is optional. */
const present = (shape: Shape): Shape =>
  unionOf(
    alternativesOf(shape)
      .filter((option) => option.kind !== 'literal' || option.value.kind !== 'undefined')
      .map(withoutRecorder),
  );

const isSymbolKey = (name: string): boolean => name.startsWith('__@');

const isStub = (shape: Shape): boolean => shape.kind === 'never' || (shape.kind === 'code' && shape.of === 'function');

/** A type that asks only for what every array has, such as `forEach`, is most simply given one. */
const isArrayLike = (required: TS.Symbol[]): boolean =>
  required.every(({ name }) => name in Array.prototype || isSymbolKey(name)) &&
  required.some(({ name }) => /^(forEach|map|slice)$/.test(name));
