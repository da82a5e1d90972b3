import type { Branch } from '../../../model/subject.ts';
import { comparisonPhrases } from '../../../naming/phrases.ts';
import type { Condition } from '../messages.ts';

const MAX_PHRASE = 50;

/** Three for each condition, as the probes count them: true, false, and the boundary. */
export function branchesOf(conditions: Condition[]): Branch[] {
  return conditions.flatMap(({ line, decides, negated = false, denied, comparison, phrases = [] }, at): Branch[] => {
    const [subject, operator = '', operand] = comparison ?? [];
    const said = comparison ? comparisonPhrases(subject ?? undefined, operator, operand ?? undefined) : phrases;
    const way = (index: number): Branch => {
      const phrase = (denied ? said.toReversed() : said)[index];
      return { line, ...(phrase && phrase.length <= MAX_PHRASE && { phrase }) };
    };
    return [
      { ...way(0), telling: decides && !negated, opposite: at * 3 + 1 },
      { ...way(1), telling: decides && negated, opposite: at * 3 },
      { ...way(2), boundary: true },
    ];
  });
}
