// All of a file's mutants in one text, for the generator's runtime.
import { isStatement, siteAround } from '../../../languages/javascript/schemata.ts';
import { applyWraps, type Wrap } from '../../../languages/mutations/wraps.ts';
import type { ParsedFile } from '../../../languages/parse.ts';
import { extensionOf } from '../../../languages/paths/segments.ts';
import { lineageOf } from '../../../languages/traits/rules.ts';
import type { Mutant } from '../../../verify/mutants/mutants.ts';
import { PROBES } from './executor/messages.ts';

/** A mutant's own copy gets the `guards` that lie inside it. One that would not parse is left out. */
export function schemataOf({ root, text, path, syntax }: ParsedFile, mutants: Mutant[], guards: Wrap[]): Wrap[] {
  return mutants.flatMap((mutant) => {
    const node = root.namedDescendantForIndex(mutant.start, mutant.end);
    // An undone fix may span statements.
    const block =
      mutant.commit === undefined ? undefined : lineageOf(node).find(({ type }) => type === 'statement_block');
    const site = block ?? siteAround(node);
    if (!site) return [];
    const { startIndex: start, endIndex: end } = site;
    const shifted = <Span extends Pick<Wrap, 'start' | 'end'>>(span: Span): Span => ({
      ...span,
      start: span.start - start,
      end: span.end - start,
    });
    const inside = guards.filter((guard) => guard.start >= start && guard.end <= end && guard.end > start);
    const copy = applyWraps(text.slice(start, end), inside.map(shifted), shifted(mutant));
    const isChosen = `${PROBES}.mutant===${JSON.stringify(mutant.id)}`;
    const [before, after] =
      block || isStatement(site) ? [`{if(${isChosen}){${copy}\n}else{`, '\n}}'] : [` (${isChosen}?(${copy}):(`, '))'];
    return syntax.parse(`${before}0${after}`, extensionOf(path)).hasError ? [] : [{ start, end, before, after }];
  });
}
