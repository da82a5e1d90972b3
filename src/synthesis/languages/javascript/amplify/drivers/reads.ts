// The shape that a value needs by what the code reads of it, also in the functions of other files that it is handed to.
import { parameterListOf, WRAPPERS } from '../../../../../languages/javascript/expressions.ts';
import type { SyntaxNode } from '../../../../../languages/parse.ts';
import { partsOf } from '../../../../../languages/syntax/reading.ts';
import { survey } from '../../../../../languages/syntax/survey.ts';
import { memoize } from '../../../../../system/collections.ts';
import { combined } from '../../../../model/clues.ts';
import type { Slot } from '../../../../model/shapes.ts';
import { parameterOf } from '../../reading/parameters.ts';
import type { Sources } from '../../reading/sources.ts';
import { UsageReader } from '../../reading/usage.ts';
import { functionIn } from './entry.ts';

const MAX_FOLLOWED = 4;

export class Reads {
  private readonly sources: Sources;
  private depth = 0;

  constructor(sources: Sources) {
    this.sources = sources;
  }

  /** `binding` is a name, or a pattern that takes the value apart. */
  of(binding: SyntaxNode): Slot {
    const usage = this.usageIn(this.sources.fileOf(binding));
    const rests =
      binding.type === 'object_pattern' ? partsOf(binding).filter(({ type }) => type === 'rest_pattern') : [];
    const own = usage.slotOf(binding);
    const others = rests.flatMap((rest) => partsOf(rest).map((name) => usage.slotOf(name).shape));
    return { ...own, shape: combined(own.name, [own.shape, ...others]).shape };
  }

  ofParameter(fn: SyntaxNode | undefined, index: number): Slot | undefined {
    const parameter = parameterListOf(fn)[index];
    return parameter && this.of(parameterOf(parameter).binding);
  }

  private usageIn = memoize((file: string): UsageReader => {
    const { syntax, root } = this.sources.target;
    const { functions } = survey({ syntax, root: this.sources.treeOf(file) ?? root });
    return new UsageReader(functions, (name, index) => {
      if (this.depth >= MAX_FOLLOWED) return undefined;
      this.depth++;
      const slot = this.ofParameter(functionIn(this.sources.declarationOf(file, name)?.node), index);
      this.depth--;
      return slot;
    });
  });
}

/** The nearest node that does more with the value than to await or cast it. */
export function holderOf(value: SyntaxNode): SyntaxNode | null {
  const { parent } = value;
  return parent && (parent.type === 'await_expression' || WRAPPERS.has(parent.type)) ? holderOf(parent) : parent;
}

/** The variable or pattern that is declared with this value. */
export function bindingOf(value: SyntaxNode): SyntaxNode | undefined {
  const holder = holderOf(value);
  return (holder?.type === 'variable_declarator' && holder.childForFieldName('name')) || undefined;
}
