import { parameterListOf } from '../../../../languages/javascript/expressions.ts';
import { CLASSES, FUNCTIONS } from '../../../../languages/javascript/nodes.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { declaredName, partsOf } from '../../../../languages/syntax/reading.ts';
import { survey } from '../../../../languages/syntax/survey.ts';
import { lineageOf } from '../../../../languages/traits/rules.ts';
import type { Tree } from '../../../../runners/runner.ts';
import { memoize } from '../../../../system/collections.ts';
import { ANY, type Shape, type Slot } from '../../../model/shapes.ts';
import { PRECONDITION, type Signature } from '../../../model/subject.ts';
import { keyOf } from '../../../model/values.ts';
import { isTypeScript } from '../compile.ts';
import { literalOf } from './notation.ts';
import { inferred, OPTIONS_NAMES, parameterOf, refined } from './parameters.ts';
import { baseNameOf, type Sources } from './sources.ts';
import { StatedTypes } from './stated-types.ts';
import { UsageReader } from './usage.ts';

export interface ScriptSignature extends Signature {
  /** The parameters whose written type was not understood, so that a TypeScript test has to cast to it. */
  guessed: number[];
  /** What callers see, which may allow less than the implementation does. */
  overloads?: ScriptSignature[];
  /** An abstract class, or one whose constructor is private. */
  isClosed?: boolean;
}

interface Reading {
  slot: Slot;
  isStated: boolean;
  isGuess: boolean;
}

const UNKNOWN: ScriptSignature = { parameters: [], declared: false, guessed: [] };
const MAX_IMPORTS_FOLLOWED = 4;
const MAX_ANCESTORS = 6;
const TYPED_TAG = /@(param|arg|argument)\s+(\S+[ \t]+)?\{/;
const CARRIES_DOCS =
  /^(variable_declarator|\w+_declaration|export_statement|assignment_expression|expression_statement|pair|\w*field_definition)$/;

/** Reads parameters from annotations, else from JSDoc, else from defaults and use. */
export class Signatures {
  readonly types: StatedTypes;
  private readonly sources: Sources;
  private readonly following = new Set<SyntaxNode>();

  constructor(sources: Sources, tree: Tree) {
    this.sources = sources;
    this.types = new StatedTypes(tree);
  }

  of = memoize((node: SyntaxNode | undefined): ScriptSignature => {
    if (!node) return UNKNOWN;
    const fn = CLASSES.includes(node.type) ? this.constructorOf(node, 0) : node;
    const isClosed = node.type.startsWith('abstract') || (fn !== node && /^(private|protected)\b/.test(fn?.text ?? ''));
    if (!fn) return { ...UNKNOWN, declared: true, parameters: inheritedParameters(node), isClosed };
    const docs = (docsOf(fn) ?? docsOf(node))?.text ?? '';
    return { ...this.read(fn, docs), ...this.placeOf(fn), isClosed, hasPrecondition: PRECONDITION.test(docs) };
  });

  /** The classes that the file's functions take, and those that their constructors take in turn. */
  classesTaken(): Map<string, string> {
    for (const fn of this.sources.target.root.descendantsOfType(FUNCTIONS))
      if (fn.type !== 'arrow_function' || !fn.closest(FUNCTIONS)) this.of(fn);
    for (const [name, file] of this.types.classes) this.of(this.sources.declarationOf(file, name)?.node);
    return this.types.classes;
  }

  private placeOf(fn: SyntaxNode): { line?: number } {
    return this.sources.fileOf(fn) === this.sources.target.path ? { line: fn.line } : {};
  }

  private usageIn = memoize((file: string): UsageReader => {
    const { syntax, root } = this.sources.target;
    const { functions } = survey({ syntax, root: this.sources.treeOf(file) ?? root });
    return new UsageReader(functions, (name, index) => this.importedSlot(file, name, index));
  });

  /** The parameter of a function or class that untyped code imports, and hands its own input on to. */
  private importedSlot(file: string, name: string, index: number): Slot | undefined {
    const declared = isTypeScript(file) ? undefined : this.sources.declarationOf(file, name);
    const node = declared && (declared.node.childForFieldName('value') ?? declared.node);
    if (!node || declared.file === file || this.following.has(node) || this.following.size >= MAX_IMPORTS_FOLLOWED)
      return undefined;
    this.following.add(node);
    const slot = this.of(node).parameters[index];
    this.following.delete(node);
    return slot;
  }

  private constructorOf(type: SyntaxNode, depth: number): SyntaxNode | undefined {
    const own = partsOf(type.childForFieldName('body')).find(
      (member) => member.type === 'method_definition' && declaredName(member) === 'constructor',
    );
    const base = baseNameOf(type);
    const declaration =
      !own && base && depth < MAX_ANCESTORS && this.sources.declarationOf(this.sources.fileOf(type), base);
    return declaration ? this.constructorOf(declaration.node, depth + 1) : own;
  }

  private read(fn: SyntaxNode, docs: string): ScriptSignature {
    const file = this.sources.fileOf(fn);
    const written = parameterListOf(fn).filter((parameter) => !/^this\b/.test(parameter.text));
    if (written.length === 0 && takesAnything(fn, file))
      return { ...UNKNOWN, parameters: [{ name: '', shape: ANY, rest: true }] };
    const readings = written.map((parameter) => this.readParameter(parameter, file, docs));
    const overloads = fn.type.endsWith('_signature') ? [] : overloadsOf(fn).map((one) => this.read(one, ''));
    // `any` promises nothing about what the code can take, and nor does a part of a type.
    const isPromise = ({ slot, isStated, isGuess }: Reading): boolean =>
      isStated && !isGuess && !/"(any|abridged)"/.test(keyOf(slot.shape));
    return {
      parameters: readings.map(({ slot }) => slot),
      declared: overloads.length === 0 && readings.every(isPromise),
      guessed: readings.flatMap(({ isGuess }, index) => (isGuess ? [index] : [])),
      ...(overloads.length > 0 && { overloads }),
    };
  }

  private readParameter(node: SyntaxNode, file: string, docs: string): Reading {
    const { binding, annotation, fallback, rest } = parameterOf(node);
    const used = this.usageIn(file).slotOf(binding);
    const { name } = used;
    const isTyped = isTypeScript(file);
    const mayBeStated = isTyped ? annotation !== null || !literalOf(fallback) : TYPED_TAG.test(docs);
    const stated = mayBeStated ? this.types.of(binding, file, name) : undefined;
    const shape = stated ? refined(stated.shape, used.shape, isTyped) : inferred(fallback, used, isTyped);
    this.noteClasses(shape, file);
    const mayBeLeftOut = isTyped
      ? node.type === 'optional_parameter'
      : Boolean(stated?.optional || used.optional || OPTIONS_NAMES.test(name));
    // JSDoc gives the type of each of the remaining arguments, and TypeScript that of their list.
    const item = shape.kind === 'list' ? shape.item : stated && !isTyped ? shape : ANY;
    const slot = { name, shape: rest ? item : shape, optional: fallback !== null || mayBeLeftOut, rest };
    return { slot, isStated: stated !== undefined, isGuess: stated?.isGuess === true };
  }

  /** Untyped code names the classes that it takes only in `instanceof`. */
  private noteClasses(shape: Shape, file: string): void {
    if (shape.kind === 'union') shape.options.forEach((option) => this.noteClasses(option, file));
    if (shape.kind !== 'instance' || this.types.classes.has(shape.type)) return;
    const declaration = this.sources.declarationOf(file, shape.type);
    if (declaration) this.types.classes.set(shape.type, declaration.file);
  }
}

/** The comment above a function, or above the statement that holds it. */
function docsOf(declaration: SyntaxNode): SyntaxNode | undefined {
  for (const node of lineageOf(declaration)) {
    if (node !== declaration && !CARRIES_DOCS.test(node.type)) break;
    const before = node.previousNamedSibling;
    if (before?.type === 'comment' && before.text.startsWith('/*')) return before;
  }
  return undefined;
}

const takesAnything = (fn: SyntaxNode, file: string): boolean =>
  fn.type !== 'arrow_function' && !isTypeScript(file) && /\barguments\b/.test(fn.text);

/** For a class with no constructor in the project. */
const inheritedParameters = (type: SyntaxNode): Slot[] =>
  baseNameOf(type)?.endsWith('Error') ? [{ name: 'message', shape: { kind: 'string' } }] : [];

function overloadsOf(fn: SyntaxNode): SyntaxNode[] {
  const statement = fn.parent?.type === 'export_statement' ? fn.parent : fn;
  return partsOf(statement.parent)
    .map((other) => (other.type === 'export_statement' ? other.lastNamedChild : other))
    .filter((other): other is SyntaxNode => /^(function|method)_signature$/.test(other?.type ?? ''))
    .filter((other) => declaredName(other) === declaredName(fn));
}
