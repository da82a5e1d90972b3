// Undoes past fixes, and asks the suite about each.
import { type UndoneFile, type UndoneFix, wordsIn } from '../../history/undo/past-fixes.ts';
import type { Suite } from '../../runners/runner.ts';
import { readState, writeState } from '../../store/state.ts';
import { groupBy, memoize } from '../../system/collections.ts';
import { onExit } from '../../system/on-exit.ts';
import { digest } from '../../targets/grounds.ts';
import { withheldFor } from '../mutants/caution.ts';
import { guardsIn } from '../mutants/guards.ts';
import { Batch } from './batch.ts';
import { readCallGraph } from './call-graph.ts';
import type { FailingTest, FixEntry } from './document.ts';
import type { Lab } from './lab.ts';
import { type SourceUnderTest, type Verdict, narrowedTo, sourceUnderTest } from './subject.ts';
import { type Survey, type WorkshopOpener, digestsOf, mindingServers, noteFailure, suiteFor } from './workshop.ts';

const STATE = 'undone-fixes';
const STRANGER = /^(Reference|Name|Import|ModuleNotFound|Attribute)Error$/;

export interface FixResult {
  status: FixEntry['status'];
  killer?: FailingTest | undefined;
  /** The test files that reach it. Null where that is not known. */
  tests: string[] | null;
}

type StoredFix = FixResult & { grounds: string };

/** A fix that is not in the map was not run. */
export async function judgeFixes(
  survey: Survey,
  fixes: UndoneFix[],
  inWorkshop: WorkshopOpener,
  refresh = false,
): Promise<Map<UndoneFix, FixResult>> {
  const { repository } = survey.project;
  const stored = { ...readState<{ fixes?: Record<string, StoredFix> }>(repository, STATE)?.fixes };
  const suiteOf = ({ files }: UndoneFix): Suite | undefined =>
    files.map(({ file }) => suiteFor(survey, file)).find(Boolean);
  const calls = await readCallGraph(repository.root, survey.snapshot);
  const digests = memoize((suite: Suite) => digestsOf(survey, suite, calls));
  const groundsOf = (fix: UndoneFix, { killer }: FixResult): string => {
    const { code, of } = digests(suiteOf(fix) as Suite);
    const around = (): string[] =>
      fix.files.flatMap(({ file, functions }) => [...functions.keys()].map((symbol) => calls(file, symbol)));
    return digest(
      fix.files.map(({ undone }) => undone),
      killer?.file ? [of([killer.file]), around()] : code,
    );
  };
  const results = new Map<UndoneFix, FixResult>();
  for (const fix of fixes) {
    const known = refresh ? undefined : stored[fix.commit];
    if (fix.files.length === 0) results.set(fix, { status: 'gone', tests: [] });
    else if (!suiteOf(fix)) results.set(fix, { status: 'unguarded', tests: [] });
    else if (known && known.grounds === groundsOf(fix, known)) results.set(fix, known);
  }
  const bySuite = groupBy(
    fixes.filter((fix) => !results.has(fix)),
    (fix) => suiteOf(fix) as Suite,
  );
  const settle = (fix: UndoneFix, result: FixResult): void => {
    results.set(fix, result);
    stored[fix.commit] = { ...result, grounds: groundsOf(fix, result) };
  };
  if (bySuite.size === 0) return results;
  const save = (): void => writeState(repository, STATE, { fixes: stored });
  const withdraw = onExit(save);
  try {
    await inWorkshop(async ({ labFor }) => {
      let working = bySuite.size;
      for (const [suite, own] of bySuite)
        await askAbout(survey, labFor(suite), own, settle).catch((error: unknown) =>
          noteFailure(survey, suite, --working === 0, error),
        );
    });
  } finally {
    withdraw();
    save();
  }
  return results;
}

async function askAbout(
  survey: Survey,
  lab: Lab,
  fixes: UndoneFix[],
  settle: (fix: UndoneFix, result: FixResult) => void,
): Promise<void> {
  const { snapshot, step, detail, note } = survey;
  const owners = new Map<string, SourceUnderTest>();
  step('Finding the tests that reach the fixes');
  const batch = await mindingServers(lab, async () => {
    for (const [file, own] of groupBy(
      fixes.flatMap(({ files }) => files),
      (each) => each.file,
    )) {
      const whole = await sourceUnderTest(snapshot, file, own[0]?.text ?? '', lab.first.bench, detail);
      // Its mutants are not run. They only show which tests come to these functions.
      const symbols = own.flatMap(({ functions, isAtLoad }) => [...functions.keys(), ...(isAtLoad ? [null] : [])]);
      if (whole) owners.set(file, narrowedTo(whole, symbols));
    }
    return Batch.open(lab, [...owners.values()]);
  });
  step('Undoing the fixes');
  let done = 0;
  await lab.share(fixes, async (fix, ground) => {
    detail(`${++done} of ${fixes.length}`);
    const parts = fix.files.map((part) => ({ ...part, owner: owners.get(part.file) as SourceUnderTest }));
    const verdict: Verdict = parts.every((part) => isHarmless(part, part.owner))
      ? await batch.judgeChange(
          ground,
          parts.map(({ owner, undone, edits }) => ({ owner, text: undone, edits })),
        )
      : { status: 'not_run', tests: null, reason: 'the old code could harm data that no confinement protects' };
    if (verdict.status === 'not_run')
      note(`No verdict on ${fix.commit.slice(0, 7)}: ${verdict.reason?.replace(/\.$/, '')}.`);
    else settle(fix, { status: statusOf(fix, verdict), killer: verdict.killer, tests: verdict.tests });
  });
}

/** The same care as for a mutant. */
function isHarmless({ edits }: UndoneFile, { source, caution }: SourceUnderTest): boolean {
  const isGuard = guardsIn(source, caution.exposed);
  return edits.every(({ start, end }) => {
    const node = source.root.namedDescendantForIndex(start, end);
    return (
      !isGuard({ kind: 'statement', node, text: '', reads: '' }) && withheldFor(source, caution, node) === undefined
    );
  });
}

/** Code that fails for want of a name no longer fits together, unless that was the very fault. */
function statusOf({ files, before }: UndoneFix, { status, run }: Verdict): FixResult['status'] {
  if (status === 'survived' || status === 'not_covered') return 'unguarded';
  const failure = [...(run?.loadErrors ?? []), ...(run?.tests ?? [])].find((each) => each.failure)?.failure;
  const missing = /(\w+)'? is not defined|(?:import name|module named|module .* has no attribute) '(\w+)/.exec(
    failure?.message ?? '',
  );
  const name = missing?.[1] ?? missing?.[2] ?? '';
  const usesIn = (texts: string[]): number => texts.flatMap(wordsIn).filter((word) => word === name).length;
  const [today, undone] = [files.map(({ text }) => text), files.map((each) => each.undone)].map(usesIn) as [
    number,
    number,
  ];
  // Either the old code uses what has gone since, or later code uses what the fix brought.
  const isStranger = STRANGER.test(failure?.errorType ?? '') && undone > 0 && (today === 0 || undone > usesIn(before));
  const lacksModule = failure?.category === 'import' && run?.loadErrors.length !== 0;
  return status === 'unviable' || isStranger || lacksModule ? 'gone' : 'guarded';
}
