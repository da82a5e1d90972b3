// Finds the type that a parameter has by its annotation, its JSDoc or its place.
import type TS from 'typescript';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import type { Tree } from '../../../../runners/runner.ts';
import type { Shape } from '../../../model/shapes.ts';
import { isTypeScript } from '../compile.ts';
import { type Compilation, compilationOf } from './checker.ts';
import { type TypeImports, TypeReader } from './types.ts';

export interface StatedType {
  shape: Shape;
  isGuess: boolean;
  /** JSDoc says that it may be left out. */
  optional: boolean;
}

export class StatedTypes implements TypeImports {
  readonly classes = new Map<string, string>();
  readonly enumFiles = new Set<string>();
  private readonly compilations: Compilation[] = [];
  private readonly tree: Tree;

  constructor(tree: Tree) {
    this.tree = tree;
  }

  /** The first call loads the compiler. */
  of(binding: SyntaxNode, file: string, name: string): StatedType | undefined {
    if (!this.compilations.some(({ sourceOf }) => sourceOf(file)))
      this.compilations.push(compilationOf(file, this.tree));
    const compilation = this.compilations.find(({ sourceOf }) => sourceOf(file));
    const parameter = compilation && parameterAt(compilation, file, binding.startIndex);
    if (!parameter) return undefined;
    const { ts, checker } = compilation;
    const reader = new TypeReader(compilation, this, isTypeScript(file));
    const stated = (shape: Shape, optional = false): StatedType => ({ shape, isGuess: reader.guessed, optional });
    if (parameter.type) return stated(reader.written(parameter.type, name));
    if (isTypeScript(file)) {
      const type = checker.getTypeAtLocation(parameter);
      // A pattern that nothing gives a type has one of its own making, which says less than its use does.
      const isImplied = type.flags & ts.TypeFlags.Any || type.pattern;
      return isImplied ? undefined : stated(reader.read(type, name));
    }
    const tag = tagOf(compilation, parameter);
    const node = tag?.typeExpression?.type;
    if (!node) return undefined;
    const isOptional = ts.isJSDocOptionalType(node) || /\?$/.test(node.getText());
    const inner = ts.isJSDocOptionalType(node) || ts.isJSDocVariadicType(node) ? node.type : node;
    return stated(reader.written(inner, name), tag.isBracketed || isOptional);
  }
}

function parameterAt({ ts, sourceOf }: Compilation, file: string, at: number): TS.ParameterDeclaration | undefined {
  const find = (node: TS.Node): TS.ParameterDeclaration | undefined => {
    if (at < node.pos || at >= node.end) return undefined;
    return ts.forEachChild(node, find) ?? (ts.isParameter(node) ? node : undefined);
  };
  return find(sourceOf(file) as TS.SourceFile);
}

/** By its name, or else by its place. A constructor's tags may stand above its class. */
function tagOf({ ts }: Compilation, parameter: TS.ParameterDeclaration): TS.JSDocParameterTag | undefined {
  const { parent: fn, name } = parameter;
  const tags = [fn, ...(ts.isConstructorDeclaration(fn) ? [fn.parent] : [])]
    .flatMap((owner) => ts.getJSDocTags(owner))
    .filter(ts.isJSDocParameterTag)
    .filter((tag) => ts.isIdentifier(tag.name));
  const named = tags.find((tag) => tag.name.getText() === name.getText());
  return named ?? (tags.length === fn.parameters.length ? tags[fn.parameters.indexOf(parameter)] : undefined);
}
