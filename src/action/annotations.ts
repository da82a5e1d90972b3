import { carryForward } from '../history/functions/ranges.ts';
import { changesSince } from '../history/functions/since.ts';
import { groupBy } from '../system/collections.ts';
import type { Remark } from './checks/check.ts';
import type { Verdict } from './review.ts';
import type { Annotation } from './workflow.ts';

/** GitHub drops a step's further annotations of a level. */
const MOST_OF_A_LEVEL = 10;

/** Why a check failed or could not look comes first. Then the checks take turns, so that none crowds out another. */
export function annotationsOf(verdicts: Verdict[]): { shown: Annotation[]; left: number } {
  const placed = verdicts
    .flatMap((verdict) => verdict.remarks.map((remark, turn) => ({ turn, annotation: annotationOf(remark, verdict) })))
    .sort((a, b) => a.turn - b.turn);
  const all = [...verdicts.flatMap(overall), ...placed.map(({ annotation }) => annotation)];
  const shown = [...groupBy(all, ({ level }) => level).values()].flatMap((own) => own.slice(0, MOST_OF_A_LEVEL));
  return { shown, left: all.length - shown.length };
}

function overall({ check, headline, gaps, fails }: Verdict): Annotation[] {
  if (!fails && gaps.length === 0) return [];
  const title = `${check.title}: ${gaps.length > 0 ? 'incomplete' : 'failed'}`;
  return [{ level: fails ? 'error' : 'warning', title, message: [headline, ...gaps].join('\n') }];
}

function annotationOf({ file, line, endLine, isFault, title, message }: Remark, verdict: Verdict): Annotation {
  const level = !isFault ? 'notice' : verdict.fails && verdict.fallsShort ? 'error' : 'warning';
  return { level, title, message, file, line, endLine };
}

/** GitHub shows annotations on the pull request's own commit, where the merge may have other lines above them. */
export async function placedIn(root: string, commit: string, annotations: Annotation[]): Promise<Annotation[]> {
  const patches = await changesSince(root, commit);
  return annotations.map((annotation) => {
    const patch = patches.get(annotation.file ?? '');
    if (!patch?.from) return annotation;
    const back = patch.hunks.map((hunk) => ({
      oldStart: hunk.newStart,
      oldEnd: hunk.newEnd,
      newStart: hunk.oldStart,
      newEnd: hunk.oldEnd,
    }));
    const [line, endLine] = [annotation.line, annotation.endLine].map((at) => at && carryForward(back, at));
    return { ...annotation, file: patch.from, line, endLine: line && endLine };
  });
}
