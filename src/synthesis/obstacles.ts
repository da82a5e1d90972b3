import { linesOf } from '../targets/target.ts';
import type { Outcome } from './model/cases.ts';
import { canBeFilled } from './model/shapes.ts';
import type { Aim } from './search/aim.ts';
import type { Archive } from './search/archive.ts';
import type { Trial } from './search/trial.ts';

const HINDRANCES: [Outcome['ending'], string][] = [
  ['blocked', 'reaches files, processes or the network'],
  ['unsteady', 'depends on time, locale, chance or the environment'],
  ['stateful', 'changes the globals, or shows what earlier calls left there'],
];

/** Why a target got no test, as a clause. `chosen` are the tests of the file's other targets. */
export function obstacleTo(aim: Aim, archive: Archive, chosen: Trial[]): string {
  const { subject, byLine } = archive;
  const gaps = linesOf(aim.target, 'line');
  const trials = archive.trials().filter(aim.isEnteredBy);
  const own = subject.entries.map((callee) => subject.signatureOf(callee)).filter(({ line }) => aim.holds(line ?? 0));
  const unfilled = own.flatMap(({ parameters }) => parameters).find((slot) => !canBeFilled([slot]));
  const isReached = (line: number): boolean => (byLine.get(line)?.grade ?? 'unusable') !== 'unusable';
  const linesLostTo = (ending: Outcome['ending']): number =>
    new Set(
      trials
        .flatMap(({ outcome }) => (outcome.ending === ending ? outcome.lines : []))
        .filter((line) => aim.holds(line) && !isReached(line)),
    ).size;
  const [, hindrance] =
    HINDRANCES.filter(([ending]) => linesLostTo(ending) > 0).sort(([a], [b]) => linesLostTo(b) - linesLostTo(a))[0] ??
    [];
  const isFruitless = trials.every(({ grade }) => grade === 'unusable');
  const reasons: [applies: boolean, reason: string][] = [
    [!!unfilled, `it cannot build a value of the type of ${unfilled?.name || 'a parameter'}`],
    [trials.length === 0, 'no call that it can make to the public surface gets there'],
    [!!hindrance && isFruitless, `it ${hindrance}`],
    [!!hindrance, `a part of it ${hindrance}, and it found nothing to add for the rest`],
    [chosen.some(aim.isEnteredBy), "it found nothing to add to the tests of the file's other targets"],
    [isFruitless && linesLostTo('lost') > 0, 'its calls run too long'],
    [isFruitless, 'no call gave a result that a test could state'],
    [gaps.length > 0 && !gaps.some(isReached), 'it found no input that reaches the gaps'],
  ];
  return reasons.find(([applies]) => applies)?.[1] ?? 'it found no fault there that a new test would catch';
}
