// Tests for code that needs a setting, made by editing the project's own tests. docs/applications.md has the method.
import path from 'node:path';
import type { CallPlace, CallResult } from '../../generators/generator.ts';
import { type ParsedFile } from '../../languages/parse.ts';
import { RUNNERS } from '../../runners/runners.ts';
import type { Scratch } from '../../runners/scratch/scratch.ts';
import { writeSpliced } from '../../system/splice-bytes.ts';
import { linesOf, type Target } from '../../targets/target.ts';
import { idleConditionsOf, undoneFixesOf } from '../../verify/mutants/gap-mutants.ts';
import { mutantsOf } from '../../verify/mutants/mutants.ts';
import type { GeneratorLanguage } from '../languages/language.ts';
import { CannotTest } from '../model/subject.ts';
import { aimsAt } from '../search/aim.ts';
import { byFileOf } from './draft.ts';
import { isMutantOf, isOnRunLine } from './faults.ts';
import { finalistsOf } from './finalists.ts';
import { Finisher, type Winner } from './finish.ts';
import { fleetingIn } from './fleeting.ts';
import { Foreign } from './foreign.ts';
import { Hunt } from './hunt.ts';
import type { Amplifier } from './language.ts';
import { Rig } from './rig.ts';
import { type Quest, questFor, Search } from './search.ts';
import { TestIndex } from './seeds.ts';
import { wantsOf } from './wants.ts';
import { distinctionsOf, wordsFor } from './words.ts';

const MAX_TROUBLE = 200;

export interface AmplifyTask {
  part: GeneratorLanguage;
  file: ParsedFile;
  targets: Target[];
  maxTests: number;
  /** In a shard, the only file that may be written. */
  onlyFile: string | undefined;
  deadline: number;
}

/** A reason for declining is a clause. `unloadable` says that no test was seen to run any of the file. */
export async function amplify(
  task: AmplifyTask,
  place: CallPlace,
  scratch: Scratch,
): Promise<Required<Pick<CallResult, 'tests' | 'declined' | 'unloadable'>>> {
  const { part, file, targets, onlyFile } = task;
  const index = new TestIndex(file, place);
  const language = await part.amplifier?.(file, targets[0]?.test_file ?? '', place, index);
  if (!language) throw new CannotTest('it cannot edit tests in this language');
  const gaps = targets.flatMap((target) => target.gaps);
  // A mutant could aim a call at the wrong data, which no confinement protects on a server.
  const exposed = { files: scratch.confinement.way === 'none', programs: scratch.confinement.way === 'none' };
  const all = scratch.servers.length > 0 ? [] : await mutantsOf(file.path, file.text, undefined, { exposed });
  const own = all?.length
    ? targets.flatMap((target) => [...undoneFixesOf(target, file.text), ...idleConditionsOf(target, file.text, all)])
    : [];
  const mutants = [...own, ...(all ?? [])].filter((mutant) => gaps.some((gap) => isMutantOf(gap, mutant)));
  const quests: Quest[] = [];
  for (const aim of aimsAt(targets, file)) {
    const wants = wantsOf(aim, file, language.notation, language.handlersOf, index.habits);
    const seeds = await index.seedsFor(wants);
    quests.push(
      questFor(
        wants,
        seeds.filter(({ file, test }) => (onlyFile ?? file.path) === file.path && language.dissect(test)),
        mutants,
      ),
    );
  }

  const rig = new Rig(language, file, mutants, scratch, place.suite);
  let winners: Winner[];
  try {
    place.progress(`editing the tests near ${file.path}`);
    const isOutOfTime = (): boolean => Date.now() > task.deadline;
    const isFleeting = fleetingIn(place, RUNNERS[place.suite.runner].manifests);
    await new Search(rig, language, onlyFile).run(quests, isOutOfTime);
    const hunt = new Hunt(rig, isFleeting);
    await hunt.run(quests, isOutOfTime);
    const finisher = new Finisher(rig, language, mutants, {
      isFleeting,
      foreignOf: (files) => new Foreign(files, [index.habits, file.path, file.text], place),
    });
    winners = await finisher.finish(
      quests.flatMap((quest) => [...finalistsOf(quest, rig), ...hunt.finalistsOf(quest)].slice(0, task.maxTests)),
    );
  } finally {
    await rig.close();
  }
  return {
    tests: write(winners, language, rig, scratch.root),
    unloadable: quests.every(({ starts, found }) => starts.length + found.length === 0),
    declined: quests
      .filter((quest) => !winners.some((winner) => winner.quest === quest))
      .map((quest) => ({ target: quest.wants.aim.target.target, reason: obstacleTo(quest, rig) })),
  };
}

function write(
  winners: Winner[],
  language: Amplifier,
  { branches }: Rig,
  root: string,
): NonNullable<CallResult['tests']> {
  return byFileOf(winners, ({ probe }) => probe.draft.seed).flatMap(([file, own]) => {
    const taken = new Set(file.syntax.findTests(file.root).map(({ name }) => name));
    const tests = own.map((winner) => {
      const { draft } = winner.probe;
      const words = wordsFor(winner, branches, (value) => language.literal(value, draft.seed));
      const options = [
        words,
        ...(draft.seed.vary ? [`${words} in ${winner.quest.wants.name}`] : []),
        ...distinctionsOf(winner).map((more) => `${words} ${more}`),
      ].map((each) => language.nameOf(each, draft.seed));
      let name = options.find((option) => !taken.has(option)) ?? (options[0] as string);
      for (let count = 2; taken.has(name); count++) name = language.nameOf(`${words} (case ${count})`, draft.seed);
      taken.add(name);
      const target = winner.quest.wants.aim.target.target;
      return {
        seed: draft.seed,
        text: language.testOf(draft, winner.verdict, name),
        label: { name, target, pins: words, leads: winner.leads },
      };
    });
    const madeUp = own.flatMap(({ probe: { draft } }) => draft.seed.madeUp ?? []);
    writeSpliced(path.join(root, file.path), language.compose(file, tests, [...new Set(madeUp)], false));
    return tests.map(({ label }) => label);
  });
}

function obstacleTo({ wants: { aim }, starts, found, isDriven = false }: Quest, rig: Rig): string {
  const gaps = linesOf(aim.target, 'line');
  const reaching = found.filter(({ lines }) => lines.some((line) => gaps.includes(line)));
  const all = (ending: string): boolean =>
    reaching.length > 0 && reaching.every(({ recording }) => recording.ending === ending);
  const isEntered = [...starts, ...found].some(({ lines }) => lines.some(aim.holds));
  const reasons: [applies: boolean, reason: string][] = [
    [
      starts.length === 0 && rig.trouble !== '',
      `the tests near it did not run with probes in its file (${rig.trouble.slice(0, MAX_TROUBLE)})`,
    ],
    [!isEntered && isDriven, 'no test comes near it, and a new one crashes for want of some set-up'],
    [!isEntered, 'no test comes near it, and no standard tool of the project reaches it'],
    [all('blocked'), 'its gaps start a program, open a connection or write a file that the tests near it do not'],
    [all('crashed'), 'every edit that reaches its gaps ends in a crash'],
    [all('lost'), 'every edit that reaches its gaps runs too long'],
    [reaching.length > 0, 'the edits that reach its gaps change nothing that a test could steadily assert'],
    [aim.target.gaps.every(isOnRunLine), 'its lines run, and no small edit of those tests shows a fault in them'],
  ];
  return reasons.find(([applies]) => applies)?.[1] ?? 'no small edit of the tests that run it reaches its gaps';
}
