import { sum, sumBy } from '../../system/collections.ts';
import type { SeedPool } from '../inputs/seed-pool.ts';
import { slotOfFixture, type Spot, spotsOf } from '../inputs/spots.ts';
import { type Case, lastCall, type Outcome } from '../model/cases.ts';
import { checkedLeaves } from '../oracle/expectations.ts';
import { type Fixture, fixtureOf } from '../model/setting.ts';
import { canBeFilled, fitsSlot, requiredCount, slotAt } from '../model/shapes.ts';
import type { Subject } from '../model/subject.ts';
import { type Call, partsOf, type Value } from '../model/values.ts';
import { costOfCalls, costOfInput, costOfOutcome, costOfRepeats } from './reading-cost.ts';

/** A case that has been run, and what a reader would make of it. */
export interface Trial extends Case {
  outcome: Outcome;
  wellTyped: boolean;
  /** `odd` makes a test only where nothing `good` reaches the same lines. */
  grade: 'good' | 'odd' | 'unusable';
  /** Only its input's type makes it `odd`. That is how a guard against such input is tested. */
  isMisuse: boolean;
  /** The effort of reading it. */
  cost: number;
  /** Short, and made of everyday values. */
  isPlain: boolean;
  /** No input is one that only a machine would think of. */
  isPlausible: boolean;
  /** The docs give its result. */
  documented?: boolean;
  /** The id of the undone fix that it fails on. A person chose its result. */
  guards?: string;
}

const MAX_CHECKED = 24;
const MAX_FIELDS = 14;
/** Input of the wrong type makes its point only among few values. */
const MAX_MISUSED = 3;
const GRADE_COSTS = { good: 0, odd: 100, unusable: 1000 };
const FIXTURE_COST = 2;
const PLAIN = { calls: 2, cost: 40, input: 2.5 };
const MAX_PLAUSIBLE_INPUT = 5.2;
const NONSENSE = /undefined|NaN|\[object |=>| at 0x|\d{12}/;

export function judge(tried: Case, outcome: Outcome, seedPool: SeedPool): Trial {
  const { subject } = seedPool;
  const { setting } = tried;
  const calls = outcome.steps.length > 0 ? tried.calls.slice(0, outcome.steps.length) : tried.calls;
  const wellTyped = isWellTyped(calls, subject);
  const leaves = checkedLeaves(outcome);
  const spots = spotsOf({ setting, calls }, subject);
  const canBeWritten = isWritable(calls, spots, outcome, subject) && isArranged(setting, spots, subject);
  const grade = canBeWritten ? gradeOf(outcome, leaves, wellTyped) : 'unusable';
  const inputCosts = spots.map((spot) => costOfInput(spot, seedPool));
  const effort =
    (wellTyped ? 0 : 8) +
    costOfCalls(calls, subject) +
    setting.length * FIXTURE_COST +
    sum(inputCosts) +
    costOfRepeats(spots) +
    costOfOutcome(outcome, lastCall(calls));
  const isEveryday = (cost: number, at: number): boolean => cost <= PLAIN.input || spots[at]?.value.kind === 'list';
  const cost = GRADE_COSTS[grade] + effort;
  return {
    setting,
    calls,
    outcome,
    wellTyped,
    grade,
    isMisuse: grade === 'odd' && spots.length <= MAX_MISUSED && gradeOf(outcome, leaves, true) === 'good',
    cost,
    isPlain: calls.length <= PLAIN.calls && cost <= PLAIN.cost && inputCosts.every(isEveryday),
    isPlausible: inputCosts.every((each) => each <= MAX_PLAUSIBLE_INPUT),
  };
}

/** Nobody merges a test that is mostly set-up, or that stands on a wrong value where an object should be. */
function isWritable(calls: Call[], spots: Spot[], { thrown }: Outcome, subject: Subject): boolean {
  const fields = sumBy(spots, ({ value }) => (value.kind === 'record' ? value.fields.length : 0));
  return (
    fields <= MAX_FIELDS &&
    !spots.some(holdsRecorder) &&
    (!spots.some(lacksObject) || (thrown !== undefined && !thrown.isPassedOn)) &&
    canBeFilled(subject.signatureOf(lastCall(calls).callee).parameters) &&
    isWellTyped(fields >= MAX_MISUSED && !thrown ? calls : calls.slice(0, -1), subject)
  );
}

/** Each fixture has a value that it can take, and a path has a folder to lead into. */
function isArranged(setting: Fixture[], spots: Spot[], subject: Subject): boolean {
  const isSound = (fixture: Fixture): boolean => fitsSlot(fixture.value, slotOfFixture(fixture, subject));
  const needsFolder = fixtureOf(setting, 'file') || spots.some(({ value }) => value.kind === 'path');
  return setting.every(isSound) && (!needsFolder || fixtureOf(setting, 'folder') !== undefined);
}

/** Something else stands where one of the project's objects is due. Only a guard against that is worth a test. */
const lacksObject = ({ value, slot }: Spot): boolean =>
  slot.shape.kind === 'instance' && value.kind !== 'made' && !fitsSlot(value, slot);

/** A test can look at a recorder only if it is an argument itself. */
const holdsRecorder = ({ value }: Spot): boolean => partsOf(value).some(({ kind }) => kind === 'recorder');

function isWellTyped(calls: Call[], subject: Subject): boolean {
  return calls.every(({ callee, args }) => {
    const { parameters } = subject.signatureOf(callee);
    return (
      args.length >= requiredCount(parameters) &&
      args.every(
        (arg, index) =>
          fitsSlot(arg, slotAt(parameters, index)) && (arg.kind !== 'made' || isWellTyped([arg.call], subject)),
      )
    );
  });
}

function gradeOf(outcome: Outcome, leaves: Value[], wellTyped: boolean): Trial['grade'] {
  const { ending, coerced, thrown } = outcome;
  if (ending === 'threw') return coerced || thrown?.isPassedOn ? 'odd' : 'good';
  if (ending !== 'returned' || !canBeStated(leaves)) return 'unusable';
  if (!wellTyped) return coerced ? 'unusable' : 'odd';
  return coerced || leaves.some(isNonsense) ? 'odd' : 'good';
}

const canBeStated = (leaves: Value[]): boolean => leaves.length > 0 && leaves.length <= MAX_CHECKED;

const isNonsense = (leaf: Value): boolean =>
  leaf.kind === 'string' ? NONSENSE.test(leaf.value) : leaf.kind === 'number' && /^NaN$|e\+/.test(leaf.text);
