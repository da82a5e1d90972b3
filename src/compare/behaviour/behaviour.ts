// `heal diff --behaviour`: the base and the working tree, each in a confined copy, given the same inputs.
import fs from 'node:fs';
import path from 'node:path';
import type { CallPlace } from '../../generators/generator.ts';
import { readTextsIfHeld } from '../../history/blobs.ts';
import { changesSince } from '../../history/functions/since.ts';
import { type Version, versionOf } from '../../history/undo/shape.ts';
import { languageOf } from '../../languages/table.ts';
import type { Suite } from '../../runners/runner.ts';
import { type Scratch, createScratch } from '../../runners/scratch/scratch.ts';
import { type BehaviourFinding, compareBehaviour } from '../../synthesis/behaviour.ts';
import { readSource } from '../../synthesis/languages/table.ts';
import { CannotTest } from '../../synthesis/model/subject.ts';
import { groupBy } from '../../system/collections.ts';
import { readTextIn } from '../../system/files.ts';
import { isWithin } from '../../system/paths.ts';
import { type Target, unranked } from '../../targets/target.ts';
import { applyMutant } from '../../verify/mutants/mutants.ts';
import type { Survey, WorkshopOpener } from '../../verify/mutation/workshop.ts';
import type { Variant } from '../../verify/proof/bench.ts';
import { revertTo } from '../../verify/proof/written/base-tree.ts';
import { type BehaviourChange, type BehaviourSearch, OUT_OF_TIME } from '../diff/document.ts';
import { type ChangedFunction, changedFunctions } from './changed-code.ts';
import { noticersOf } from './notice.ts';

/** For one function. The search ends by a count of inputs, and this only stops one that is far too slow. */
const LIMIT_MS = 20_000;
const OTHER_LANGUAGE = 'heal compares JavaScript, TypeScript, Python and Go only';

interface ChangedFile {
  base: Version;
  today: Version;
  functions: Map<Target, ChangedFunction>;
}

export interface Behaviour {
  changes: BehaviourChange[];
  searches: BehaviourSearch[];
}

export async function behaviourSince(
  survey: Survey,
  commit: string,
  inWorkshop: WorkshopOpener,
  within = '',
): Promise<Behaviour> {
  const { files, unread } = await changedFiles(survey, commit, within);
  const searches = new Map<Target, BehaviourSearch>();
  for (const target of files.flatMap(({ functions }) => [...functions.keys()]))
    searches.set(target, searchOf(target, { inputs: 0, lines: [], obstacle: OUT_OF_TIME }));
  const found: { change: BehaviourChange; suite: Suite; undone: Variant }[] = [];
  const compareAll = async (scratch: Scratch, base: Scratch): Promise<void> => {
    survey.step('Comparing the behaviour');
    for (const changed of files) {
      for await (const finding of findingsIn(survey, changed, scratch, base)) {
        const { target, difference } = finding;
        searches.set(target, searchOf(target, finding));
        const suite = survey.suites.suiteOf(target.file) as Suite;
        if (difference)
          found.push({
            change: {
              target: target.target,
              file: target.file,
              line: target.lines[0],
              ...difference,
              noticed: null,
              noticed_by: null,
            },
            suite,
            undone: without(changed, target),
          });
      }
    }
  };
  if (files.length > 0)
    await inWorkshop(async ({ scratch }) => {
      const base = await createScratch(survey.project, scratch.confinement);
      try {
        await revertTo(base, commit, (file) => survey.tests.files.includes(file), []);
        await base.build(true);
        await scratch.withoutSecrets(() => base.withoutSecrets(() => compareAll(scratch, base)));
        survey.step('Checking whether the tests notice');
        for (const [suite, own] of groupBy(found, (each) => each.suite)) {
          const noticers = await noticersOf(
            scratch,
            base,
            suite,
            own.map(({ undone }) => undone),
          );
          noticers?.forEach((test, at) =>
            Object.assign(own[at]?.change ?? {}, { noticed: test !== null, noticed_by: test }),
          );
        }
      } finally {
        base.remove();
      }
    });
  return { changes: distinct(found.map(({ change }) => change)), searches: [...searches.values(), ...unread] };
}

async function changedFiles(
  { project, snapshot }: Survey,
  commit: string,
  within: string,
): Promise<{ files: ChangedFile[]; unread: BehaviourSearch[] }> {
  const { root } = project.repository;
  const files: ChangedFile[] = [];
  const unread: BehaviourSearch[] = [];
  for (const [file, { from, hunks }] of await changesSince(root, commit)) {
    const indexed = isWithin(within, file) ? snapshot.fileAt(file) : undefined;
    if (from === undefined || hunks.length === 0 || indexed?.role !== 'source' || indexed.aside !== undefined) continue;
    const [old] = await readTextsIfHeld(root, [`${commit}:${from}`]);
    const [base, today] = [await versionOf(from, old), await versionOf(file, readTextIn(root, file))];
    if (!base || !today) {
      const reason = languageOf(file) ? 'heal could not parse it' : OTHER_LANGUAGE;
      if (indexed.hasCode) unread.push({ target: file, inputs: 0, lines_run: [], reason });
      continue;
    }
    const testFile = snapshot.testsUsing(file)[0] ?? file;
    const functions = changedFunctions(base, today).map((each) => {
      const { symbol, node } = each.fn;
      return [
        unranked(file, symbol, [node.line, node.endLine], testFile, { signal: 'changed', text: 'It has changed' }),
        each,
      ] as const;
    });
    if (functions.length > 0) files.push({ base, today, functions: new Map(functions) });
  }
  return { files, unread };
}

async function* findingsIn(
  survey: Survey,
  changed: ChangedFile,
  scratch: Scratch,
  base: Scratch,
): AsyncGenerator<BehaviourFinding> {
  const { path: file } = changed.today.file;
  const suite = survey.suites.suiteOf(file);
  const read = await readSource(scratch.root, file, survey);
  const waiting = new Set(changed.functions.keys());
  const untried = (obstacle: string): BehaviourFinding[] =>
    [...waiting].map((target) => ({ target, difference: undefined, inputs: 0, lines: [], obstacle }));
  if (!read || !suite) return yield* untried(read ? 'heal knows no test runner for it' : OTHER_LANGUAGE);
  const placeIn = (tree: Scratch): CallPlace => ({
    project: survey.project,
    snapshot: survey.snapshot,
    suite,
    tree,
    aside: fs.mkdtempSync(path.join(tree.cache, 'aside-')),
    environment: {},
    withheld: [],
    progress: survey.detail,
  });
  const isNew = (target: Target): boolean => !changed.functions.get(target)?.old;
  const terms = {
    place: placeIn(scratch),
    base: { file: changed.base.file, place: placeIn(base) },
    limitMs: LIMIT_MS,
    isNew,
  };
  try {
    for await (const finding of compareBehaviour(read, [...waiting] as [Target, ...Target[]], terms)) {
      waiting.delete(finding.target);
      yield finding;
    }
  } catch (error) {
    if (!(error instanceof CannotTest)) throw error;
    yield* untried(error.message);
  }
}

function searchOf(
  { target }: Target,
  { inputs, lines, obstacle }: Pick<BehaviourFinding, 'inputs' | 'lines' | 'obstacle'>,
): BehaviourSearch {
  return { target, inputs, lines_run: lines.toSorted((a, b) => a - b), reason: obstacle ?? null };
}

/** Today's file with one function as it was, or the whole file as it was where that is all the change. */
function without({ base, today, functions }: ChangedFile, target: Target): Variant {
  const { fn, old, isEdited } = functions.get(target) as ChangedFunction;
  const isAll = !old || !isEdited || functions.size === 1;
  const text = isAll
    ? base.file.text
    : applyMutant(today.file.text, { start: fn.node.startIndex, end: fn.node.endIndex, replacement: old.node.text });
  return { file: today.file.path, text };
}

/** One input may show a change in a function and in its caller. */
function distinct(changes: BehaviourChange[]): BehaviourChange[] {
  return [...groupBy(changes, ({ file, call, before, after }) => [file, call, before, after].join('\0')).values()].map(
    (alike) =>
      alike.find(({ target, call }) => !call.includes(target.replace(/.*[:.]/, ''))) ?? (alike[0] as BehaviourChange),
  );
}
