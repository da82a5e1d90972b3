// Of the drafts that were run, those that are fit to be tests, and the few that close lines and branches.
import { linesOf } from '../../targets/target.ts';
import type { Mutant } from '../../verify/mutants/mutants.ts';
import { leavesOf } from '../model/values.ts';
import { isBlank } from '../search/reading-cost.ts';
import { clausesOf, textOf } from './draft.ts';
import { showsAccident } from './facts.ts';
import { meansToFail, type Probe } from './probe.ts';
import type { Recording } from './recording.ts';
import type { Rig } from './rig.ts';
import type { Quest } from './search.ts';
import type { Wants } from './wants.ts';

export interface Finalist {
  quest: Quest;
  probe: Probe;
  /** The gaps that it closes, and that no finalist before it does. */
  lines: number[];
  /** For one that was chosen by the faults that it notices: those, and then the others that it comes to. */
  faults?: Mutant[];
}

const MAX_FINALISTS = 4;
const MAX_MESSAGE = 120;

export const firstLineOf = (text: string): string => text.split('\n', 1)[0] ?? '';

/** Whether a test could pin how it ended. A server's error is behaviour only where a stub failed, or the code threw on purpose. */
function endsWell(probe: Probe, { file }: Wants): boolean {
  const { recording, isCoerced, origin } = probe;
  const { ending, thrown, sightings } = recording;
  const isServerError = sightings.some(
    ({ sort, value }) => sort === 'status' && value.kind === 'number' && value.text === '500',
  );
  if (isServerError && !meansToFail(probe, file.text)) return false;
  if (showsAccident(recording) || (isCoerced && !origin.isCoerced)) return false;
  return ending === 'returned' || (ending === 'threw' && !!thrown && firstLineOf(thrown.message).length <= MAX_MESSAGE);
}

// An empty result shows little of what the code does.
const isHollow = ({ sightings }: Recording): boolean =>
  sightings.some(
    ({ sort, value }) => sort === 'result' && /list|record/.test(value.kind) && leavesOf(value).every(isBlank),
  );

const effortOf = ({ draft, recording }: Probe): number =>
  draft.edits.length * (draft.seed.vary ? 5000 : 100) +
  clausesOf(draft).length * 100 +
  // Where another value gets there too, it is the likelier one.
  draft.edits.filter(({ isEmptying }) => isEmptying).length * 60 +
  textOf(draft).length +
  (isHollow(recording) ? 300 : 0);

/** The least edited and the shortest come first. */
export const soundIn = ({ found, wants }: Quest): Probe[] =>
  found.filter((probe) => endsWell(probe, wants)).sort((one, other) => effortOf(one) - effortOf(other));

/** Lines that no test runs come first, then the branches that no seed took. */
export function finalistsOf(quest: Quest, rig: Rig): Finalist[] {
  const { target } = quest.wants.aim;
  const lines = new Set(linesOf(target, 'line'));
  const taken = new Set(quest.starts.filter(({ draft }) => !draft.seed.madeUp).flatMap(({ branches }) => branches));
  const lineOf = (branch: number): number => rig.branches[branch]?.line ?? 0;
  const isOpen = (branch: number): boolean =>
    !taken.has(branch) && linesOf(target, 'branch').includes(lineOf(branch)) && !rig.branches[branch]?.boundary;
  // To pass a condition and do nothing shows less than to take its branch.
  const isCondition = (line: number): boolean => /^\s*(elif|(\} )?else if) /.test(code[line - 1] ?? '');
  const code = quest.wants.file.text.split('\n');
  const sound = soundIn(quest);
  const finalists: Finalist[] = [];
  while (finalists.length < MAX_FINALISTS) {
    const gains = sound.map((probe) => ({
      probe,
      fresh: probe.lines.filter((line) => lines.has(line)),
      ways: probe.branches.filter(isOpen),
    }));
    const best =
      gains.find(({ fresh }) => !fresh.every(isCondition)) ??
      gains.find(({ fresh }) => fresh.length > 0) ??
      gains.find(({ ways, probe }) => ways.length > 0 && probe.draft.edits.length === 1);
    // A branch without a line of its own is seldom worth more than one test.
    if (!best || (best.fresh.length === 0 && finalists.length >= 2)) break;
    finalists.push({ quest, probe: best.probe, lines: [...best.fresh, ...best.ways.map(lineOf)] });
    for (const line of best.fresh) lines.delete(line);
    for (const branch of best.probe.branches) taken.add(branch);
  }
  return finalists;
}
