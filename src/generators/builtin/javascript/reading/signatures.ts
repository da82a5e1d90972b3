import type { SyntaxNode } from '../../../../languages/parse.ts';
import { declaredName, partsOf } from '../../../../languages/syntax/reading.ts';
import { survey } from '../../../../languages/syntax/survey.ts';
import { memoize } from '../../../../system/collections.ts';
import { ANY, NEVER, type Shape, shapeOf, type Slot, unionOf } from '../../model/shapes.ts';
import type { Signature } from '../../model/subject.ts';
import { isTypeScript } from '../compile.ts';
import { docsOf, type Tag, tagsIn } from './jsdoc.ts';
import { literalOf } from './literals.ts';
import { CLASSES, FUNCTIONS } from './node-types.ts';
import type { Sources } from './sources.ts';
import { TypeReader } from './types.ts';
import { parametersOf, UsageReader } from './usage.ts';

export interface ScriptSignature extends Signature {
  /** The parameters whose written type was not understood, so that a TypeScript test has to cast to it. */
  guessed: number[];
  /** An abstract class, or one whose constructor is private. */
  isClosed?: boolean;
}

const UNKNOWN: ScriptSignature = { parameters: [], declared: false, guessed: [] };
const MAX_ANCESTORS = 6;

/** Reads parameters from annotations, else from JSDoc, else from defaults and use. */
export class Signatures {
  readonly types: TypeReader;
  private readonly sources: Sources;

  constructor(sources: Sources) {
    this.sources = sources;
    this.types = new TypeReader(sources);
  }

  of = memoize((node: SyntaxNode | undefined): ScriptSignature => {
    if (!node) return UNKNOWN;
    const isClass = CLASSES.includes(node.type);
    const fn = isClass ? this.constructorOf(node, 0) : node;
    const own = fn && this.sources.fileOf(fn) === this.sources.target.path && fn.line;
    const isClosed = node.type.startsWith('abstract') || (isClass && /^(private|protected)\b/.test(fn?.text ?? ''));
    const inherited =
      isClass && /\bextends\s+\w*Error\b/.test(node.text.slice(0, 200))
        ? [{ name: 'message', shape: { kind: 'string' } as Shape }]
        : [];
    return {
      ...(fn ? this.read(fn, isClass ? node : fn) : { ...UNKNOWN, declared: true, parameters: inherited }),
      ...(own && { line: own }),
      isClosed,
    };
  });

  /** The classes that the file's functions take, and those that their constructors take in turn. */
  classesTaken(): Map<string, string> {
    for (const fn of this.sources.target.root.descendantsOfType(FUNCTIONS))
      if (fn.type !== 'arrow_function' || !fn.closest(FUNCTIONS)) this.of(fn);
    for (const [name, file] of this.types.classes) this.of(this.sources.declarationOf(file, name)?.node);
    return this.types.classes;
  }

  private usageIn = memoize((file: string): UsageReader => {
    const { syntax, root } = this.sources.target;
    return new UsageReader(survey({ syntax, root: this.sources.treeOf(file) ?? root }).functions);
  });

  private constructorOf(type: SyntaxNode, depth: number): SyntaxNode | undefined {
    const own = partsOf(type.childForFieldName('body')).find(
      (member) => member.type === 'method_definition' && declaredName(member) === 'constructor',
    );
    const base = /^extends\s+([\w$]+)/.exec(
      partsOf(type).find((part) => part.type === 'class_heritage')?.text ?? '',
    )?.[1];
    const declaration =
      !own && base && depth < MAX_ANCESTORS && this.sources.declarationOf(this.sources.fileOf(type), base);
    return declaration ? this.constructorOf(declaration.node, depth + 1) : own;
  }

  private read(fn: SyntaxNode, documented: SyntaxNode): ScriptSignature {
    const file = this.sources.fileOf(fn);
    const tags = tagsIn((docsOf(fn) ?? docsOf(documented))?.text ?? '', 'param|arg|argument');
    const written = parametersOf(fn).filter((parameter) => !/^this\b/.test(parameter.text));
    const signature: ScriptSignature = { parameters: [], declared: true, guessed: [] };
    for (const [index, parameter] of written.entries()) {
      this.types.guessed = false;
      const { declared, ...slot } = this.slotOf(
        parameter,
        file,
        (name) => tags.find((tag) => tag.name === name) ?? (tags.length === written.length ? tags[index] : undefined),
      );
      signature.parameters.push(slot);
      // `any` promises nothing about what the code can take.
      signature.declared &&= declared && !this.types.guessed && !JSON.stringify(slot.shape).includes('"any"');
      if (this.types.guessed || hasOverloads(fn)) signature.guessed.push(index);
    }
    if (fn.type !== 'arrow_function' && !isTypeScript(file) && /\barguments\b/.test(fn.text) && written.length === 0) {
      signature.parameters.push({ name: '', shape: ANY, rest: true });
      signature.declared = false;
    }
    return signature;
  }

  private slotOf(
    parameter: SyntaxNode,
    file: string,
    tagFor: (name: string) => Tag | undefined,
  ): Slot & { declared: boolean } {
    const pattern = parameter.childForFieldName('pattern') ?? parameter.childForFieldName('left') ?? parameter;
    const rest = pattern.type === 'rest_pattern';
    const fallback = parameter.childForFieldName('value') ?? parameter.childForFieldName('right');
    const used = this.usageIn(file).slotOf(rest ? (pattern.firstNamedChild ?? pattern) : pattern);
    const { name } = used;
    const annotation = parameter.childForFieldName('type');
    const tag = isTypeScript(file) ? undefined : tagFor(name);
    const stated = annotation
      ? this.types.shapeOf(annotation, file, name)
      : tag && this.types.shapeOfText(tag.type, file, name);
    const value = literalOf(fallback);
    const byDefault = value && value.kind !== 'null' && value.kind !== 'undefined' ? shapeOf(value) : undefined;
    const shape = stated
      ? refined(stated, used.shape, annotation !== null)
      : inferred(byDefault, used.shape, isTypeScript(file));
    const optional =
      fallback !== null ||
      parameter.type === 'optional_parameter' ||
      tag?.optional ||
      (!isTypeScript(file) && used.optional);
    const item = shape.kind === 'list' ? shape.item : tag ? shape : ANY;
    return { name, shape: rest ? item : shape, optional: optional === true, rest, declared: stated !== undefined };
  }
}

function inferred(byDefault: Shape | undefined, used: Shape, isTyped: boolean): Shape {
  if (!byDefault) return used;
  const isVague = byDefault.kind === used.kind && (used.kind === 'record' || used.kind === 'list');
  return isTyped || used.kind === 'any' ? byDefault : unionOf([used, isVague ? NEVER : byDefault]);
}

/** `Object` and `Array` say less than the code's use of them does. So does `*`, but TypeScript's `unknown` is meant. */
function refined(stated: Shape, used: Shape, isAnnotation: boolean): Shape {
  if (stated.kind === 'any' && used.kind !== 'any')
    return isAnnotation ? { kind: 'union', options: [used, ANY] } : used;
  if (stated.kind === 'record' && used.kind === 'record' && stated.fields.length === 0 && stated.rest?.kind === 'any')
    return { ...used, rest: ANY };
  if (stated.kind === 'list' && used.kind === 'list')
    return { ...stated, item: refined(stated.item, used.item, isAnnotation) };
  return stated;
}

/** Callers see the overloads, which may allow less than the implementation does. */
function hasOverloads(fn: SyntaxNode): boolean {
  const before = (fn.parent?.type === 'export_statement' ? fn.parent : fn).previousNamedSibling;
  const signature = before?.type === 'export_statement' ? before.lastNamedChild : before;
  return signature?.type.endsWith('_signature') === true && declaredName(signature) === declaredName(fn);
}
