import path from 'node:path';
import { assess } from '../findings/assess.ts';
import { changesSince, startOfWork } from '../history/functions/since.ts';
import type { Snapshot } from '../indexer/snapshot.ts';
import { languageOf } from '../languages/table.ts';
import type { WayName } from '../runners/confinement/way.ts';
import type { StoredMutant } from '../store/mutation.ts';
import { HealError } from '../system/errors.ts';
import { writeAtomically } from '../system/files.ts';
import { type Shard, isInShard } from '../system/shard.ts';
import { TimeBudget } from '../system/time-budget.ts';
import { someOf } from '../system/wording.ts';
import { filesByRisk } from '../targets/by-risk.ts';
import { tracingObstacle } from '../targets/function-history.ts';
import { type Selection, select } from '../targets/selection.ts';
import { type MutateDocument, entriesOf, mutateDocument, notesOn } from '../verify/mutation/document.ts';
import { mutateFiles } from '../verify/mutation/mutate.ts';
import { ownWorkshop } from '../verify/mutation/workshop.ts';
import { type ApiCall, runInProject, snapshotOf } from './call.ts';
import { surveyOf } from './survey.ts';

export const MOST_FIXES = 200;
/** The part of a time budget that listing the mutants may take, and the part that is kept for cleaning up. */
const SHARES = { listing: 0.2, closing: 0.03 };

export interface MutateInput {
  /** Paths, finding ids or PATH:SYMBOL. */
  scopes?: string[];
  changed?: boolean;
  base?: string;
  /** Of the changed functions, only the mutants on lines that were added or edited. */
  changedLines?: boolean;
  /** Undoes past fixes in place of mutating. */
  fixes?: boolean;
  /** Of the newest fixes. */
  limit?: number;
  /** In seconds. */
  timeBudget?: number;
  shard?: Shard;
  minScore?: number;
  /** Where to write the mutation-testing-elements report. */
  report?: string;
  jobs?: number;
  refresh?: boolean;
  unconfined?: boolean;
}

export function mutate(given: ApiCall, input: MutateInput = {}): Promise<MutateDocument> {
  return runInProject(given, async (call, project) => {
    const { scopes = [], changedLines, base, shard, refresh, minScore } = input;
    const changed = input.changed || changedLines;
    const { repository } = project;
    const budget = new TimeBudget(input.timeBudget);
    const signal = budget.leaving(SHARES.closing * (input.timeBudget ?? 0) * 1000);
    const snapshot = await snapshotOf(call, project);
    const findings = scopes.length > 0 ? assess(project, snapshot) : [];
    const notes: string[] = [];
    const [selection, survey] = await Promise.all([
      select(repository.root, snapshot, findings, { scopes, changed, base, folder: call.folder }),
      surveyOf(call, project, snapshot, notes),
    ]);
    const files = await filesByRisk(project, snapshot, selection);
    let confinement: WayName | null = null;
    const inWorkshop = ownWorkshop(survey, {
      ...input,
      signal,
      warn: call.reporter.warn,
      onConfined: (way) => (confinement = way),
    });

    if (input.fixes) {
      const obstacle = tracingObstacle(repository, snapshot.reader);
      if (obstacle)
        throw new HealError(
          'missing_content',
          `Past fixes cannot be read: ${obstacle}.`,
          'Use a full clone, with git on PATH.',
        );
      const { surveyFixes } = await import('../verify/mutation/fix-survey.ts');
      const isWhole = scopes.length === 0 && !changed && base === undefined;
      const isWanted = (commit: string): boolean => isInShard(commit, shard);
      const fixes = await surveyFixes(
        survey,
        { files, isWhole, most: input.limit ?? MOST_FIXES, isWanted, refresh, signal },
        inWorkshop,
      );
      return mutateDocument({ mutants: [], fixes, confinement, notes }, minScore);
    }
    const request = { files, refresh, listingMs: SHARES.listing * budget.totalMs };
    const isOnWantedLine = changedLines ? await changedLinesSince(repository.root, base) : () => true;
    const isWanted = ({ id, line }: StoredMutant, file: string): boolean =>
      isInShard(id, shard) && isOnWantedLine(file, line);
    const outcomes = await mutateFiles(survey, { ...request, isWanted }, inWorkshop);
    if (changed || base !== undefined) notes.push(...unreadNote(snapshot, selection));
    const mutants = entriesOf(outcomes);
    if (input.report !== undefined) {
      const { elementsReport } = await import('../output/formats/elements.ts');
      writeAtomically(path.resolve(call.folder, input.report), elementsReport(mutants, repository.root));
    }
    return mutateDocument({ mutants, fixes: null, confinement, notes: [...notes, ...notesOn(outcomes)] }, minScore);
  });
}

async function changedLinesSince(root: string, base?: string): Promise<(file: string, line: number) => boolean> {
  const patches = await changesSince(root, await startOfWork(root, base));
  return (file, line) =>
    patches.get(file)?.hunks.some(({ newStart, newEnd }) => newStart <= line && line < newEnd) ?? false;
}

/** Without it, a change in such a file would read as one with nothing to mutate. */
function unreadNote({ files }: Snapshot, selection: Selection): string[] {
  const unread = files
    .filter(
      (file) => file.role === 'source' && file.hasCode && selection.hasFile(file.path) && !selection.isAside(file),
    )
    .flatMap(({ path: file }) => (languageOf(file) ? [] : file));
  return unread.length > 0 ? [`heal has no grammar for ${someOf(unread)}, and so no mutants there.`] : [];
}
