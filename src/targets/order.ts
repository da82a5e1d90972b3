// The one order of targets: by score, with room on the first screen for more than one file.
import { compareText } from '../system/paths.ts';
import type { Target } from './target.ts';

const FIRST_SCREEN = 10;
const PLACES_PER_FILE = 4;

type Scored = Pick<Target, 'target' | 'file' | 'score'>;

export interface Order<Item> {
  /** Best first. One that gave up its place scores no more than the one before it. */
  ordered: Item[];
  /** A target of another file that scores less than this cannot be among the first `top`. */
  scoreToEnter(top: number): number;
}

export function inOrder<Item extends Scored>(targets: Item[]): Order<Item> {
  const screen: Item[] = [];
  const rest: Item[] = [];
  for (const target of targets.toSorted((a, b) => b.score - a.score || compareText(a.target, b.target))) {
    const fits =
      screen.length < FIRST_SCREEN && screen.filter(({ file }) => file === target.file).length < PLACES_PER_FILE;
    (fits ? screen : rest).push(target);
  }
  // Where nothing of another file went ahead, the last on the screen has the higher score anyway.
  const most = screen.at(-1)?.score ?? 0;
  const ordered = [...screen, ...rest.map((target) => ({ ...target, score: Math.min(target.score, most) }))];
  return {
    ordered,
    scoreToEnter: (top) => (screen.length < Math.min(top, FIRST_SCREEN) ? 0 : (ordered[top - 1]?.score ?? 0)),
  };
}
