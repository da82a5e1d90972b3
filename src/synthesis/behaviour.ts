// Whether some functions of a file behave as another version of it did, by the search that writes tests.
import type { Brief } from '../generators/brief.ts';
import type { CallPlace } from '../generators/generator.ts';
import type { ParsedFile } from '../languages/parse.ts';
import type { Target } from '../targets/target.ts';
import { withVersions } from './harness/versions.ts';
import { Random } from './inputs/random.ts';
import { Sampler } from './inputs/sampler.ts';
import { SeedPool } from './inputs/seed-pool.ts';
import type { ReadSource } from './languages/table.ts';
import { type Observation, type Outcome, caseOf, counterpartIn } from './model/cases.ts';
import type { Subject } from './model/subject.ts';
import { obstacleTo } from './obstacles.ts';
import { firstDifference } from './oracle/differences.ts';
import { aimsAt } from './search/aim.ts';
import { Archive } from './search/archive.ts';
import { type Difference, compareWith } from './search/differ.ts';
import { explore, lookAround } from './search/explore.ts';

const BASE = 'base';
const SEEN: Record<Exclude<Observation['subject'], number | 'result'>, string> = {
  receiver: 'the object gets',
  output: 'prints',
  files: 'leaves the files',
  stub: 'calls out with',
};

export interface Side {
  file: ParsedFile;
  place: CallPlace;
}

export interface BehaviourFinding {
  target: Target;
  /** As source text. */
  difference: { call: string; before: string; after: string } | undefined;
  /** How many inputs were compared, and the target's lines that they ran. */
  inputs: number;
  lines: number[];
  /** Why none was, as a clause. */
  obstacle: string | undefined;
}

/** Throws CannotTest when either version does not load. `limitMs` is for each target. */
export async function* compareBehaviour(
  { part, file, needs }: ReadSource,
  targets: [Target, ...Target[]],
  { place, base, limitMs, isNew }: { place: CallPlace; base: Side; limitMs: number; isNew(target: Target): boolean },
): AsyncGenerator<BehaviourFinding> {
  const today = { ...(await part.open(briefFor(targets, place), file, [], place)), needs };
  let subject: Subject = today;
  try {
    const then = targets.map((target) => ({ ...target, file: base.file.path })) as typeof targets;
    const old = await part.open(briefFor(then, place), base.file, [], base.place);
    subject = withVersions(today, new Map([[BASE, { subject: old, line: targets[0].lines[0] }]]));
    const seedPool = new SeedPool(subject);
    const archive = new Archive(seedPool);
    await lookAround(archive, new Sampler(seedPool, new Random(file.path), () => false));
    const examples = await archive.run(subject.examples.map(({ calls }) => caseOf(calls)));
    for (const aim of aimsAt(targets, file)) {
      const { target } = aim;
      place.progress(target.target);
      const sampler = new Sampler(seedPool, new Random(target.target), aim.isNear);
      const start = Date.now();
      await explore({ aim, archive, sampler, isOutOfTime: () => Date.now() > start + limitMs / 2 });
      const search = { aim, archive, sampler, isOutOfTime: () => Date.now() > start + limitMs };
      // Input of the wrong type is nobody's concern, and neither is a call to what was not there.
      const counts = ({ trial, other }: Difference): boolean =>
        trial.wellTyped &&
        !trial.outcome.coerced &&
        !other.coerced &&
        !(isNew(target) && other.ending === 'crashed') &&
        shown({ trial, other }, subject) !== undefined;
      const { difference, compared, lines } = await compareWith(search, BASE, { seeds: examples, counts });
      const isEntered = archive.trials().some((trial) => aim.isEnteredBy(trial) && trial.grade !== 'unusable');
      const obstacle =
        compared > 0
          ? undefined
          : isEntered
            ? 'the base has nothing to call in its place'
            : obstacleTo(aim, archive, []);
      yield {
        target,
        difference: difference && shown(difference, subject),
        inputs: compared,
        lines: [...lines].filter(aim.holds),
        obstacle,
      };
    }
  } finally {
    subject.close();
  }
}

/** Undefined when the two read the same. */
function shown({ trial, other }: Difference, subject: Subject): BehaviourFinding['difference'] {
  const { outcome, calls } = trial;
  const sides = [other, outcome];
  const seen = firstDifference(other, outcome);
  const isEnding = sides.some(({ ending }) => ending !== 'returned');
  const [before = '', after = ''] = sides.map((side) => inWords(side, isEnding ? side.observed[0] : seen, subject));
  return before === after ? undefined : { call: subject.showCalls(calls), before, after };
}

function inWords(outcome: Outcome, seen: Observation | undefined, subject: Subject): string {
  const { ending, thrown } = outcome;
  if (ending !== 'returned')
    return `throws ${[thrown?.name, thrown?.message].filter(Boolean).join(': ') || 'an error'}`;
  const value = seen && counterpartIn(outcome, seen);
  const rest = outcome.steps.at(-1)?.use === 'sample' ? ' and more' : '';
  if (value?.kind === 'record' && value.of === 'response') return subject.show(value);
  if (!seen || seen.subject === 'result') return value ? subject.show(value) + rest : 'returns nothing';
  const what = typeof seen.subject === 'number' ? `argument ${seen.subject + 1} gets` : SEEN[seen.subject];
  return `${what} ${value ? subject.show(value) : 'nothing'}`;
}

/** No test is written, so it says only where the examples are. */
function briefFor([target, ...more_targets]: [Target, ...Target[]], { suite }: CallPlace): Brief {
  return {
    version: 1,
    action: 'generate',
    target,
    more_targets,
    tier: 'unit',
    runner: suite.runner,
    test_command: null,
    package: suite.folder,
    test_file: target.test_file,
    test_file_exists: false,
    test_file_only: false,
    max_tests: 0,
    source: '',
    drift: null,
    fixes: [],
    survivors: [],
    specification: null,
    setting: [],
    callers: [],
    sample: null,
    angles: [],
    rules: [],
    failures: [],
    frozen_tests: [],
    refused_repair: [],
  };
}
