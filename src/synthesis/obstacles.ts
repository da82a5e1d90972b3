import type { Outcome } from './model/cases.ts';
import { canBeFilled } from './model/shapes.ts';
import type { Aim } from './search/aim.ts';
import type { Archive } from './search/archive.ts';
import type { Trial } from './search/trial.ts';

/** Why a target got no test, as a clause. `chosen` are the tests of the file's other targets. */
export function obstacleTo(aim: Aim, archive: Archive, chosen: Trial[]): string {
  const { subject, byLine } = archive;
  const { uncovered_lines: gaps } = aim.target;
  const trials = archive.trials().filter(aim.isEnteredBy);
  const own = subject.entries.map((callee) => subject.signatureOf(callee)).filter(({ line }) => aim.holds(line ?? 0));
  const isReached = (line: number): boolean => (byLine.get(line)?.grade ?? 'unusable') !== 'unusable';
  const ends = (ending: Outcome['ending']): boolean =>
    trials.some(({ outcome }) => outcome.ending === ending && !outcome.lines.filter(aim.holds).every(isReached));
  const isFruitless = trials.every(({ grade }) => grade === 'unusable');
  const reasons: [applies: boolean, reason: string][] = [
    [own.some(({ parameters }) => !canBeFilled(parameters)), 'it takes an object that only a mock could stand in for'],
    [trials.length === 0, 'no call that it can make to the public surface gets there'],
    [ends('blocked'), 'it reaches files, processes or the network'],
    [ends('unsteady'), 'it depends on time, locale, chance or the environment, or changes the globals'],
    [chosen.some(aim.isEnteredBy), "it found nothing to add to the tests of the file's other targets"],
    [isFruitless && ends('lost'), 'its calls run too long'],
    [isFruitless, 'no call gave a result that a test could state'],
    [gaps.length > 0 && !gaps.some(isReached), 'it found no input that reaches the gaps'],
  ];
  return reasons.find(([applies]) => applies)?.[1] ?? 'it found no fault there that a new test would catch';
}
