// One function that the user named, whether or not it is a target: its source and its history.
import type { Project } from '../config/project.ts';
import { type Snapshot, isStale } from '../indexer/snapshot.ts';
import { UNMEASURED, gapsIn } from './gaps.ts';
import { readPast } from './past.ts';
import type { Scope } from './scope.ts';
import { type SourceLine, sourceOf } from './source.ts';
import { type Study, studyFiles } from './study.ts';
import { targetName } from './target.ts';
import { readUnnoticedGaps } from './unnoticed.ts';

export interface FunctionDetail {
  target: string;
  /** `unplaced` is stale, with gaps that could not be carried across the edit. */
  coverage: 'current' | 'stale' | 'unplaced' | 'unmeasured';
  source: SourceLine[];
  /** The commits that changed it, as far back as the score looks. Newest first. */
  history: { commit: string; date: string; subject: string; fix: boolean }[];
}

/** For the scopes that name one function each. */
export async function detailsOf(project: Project, snapshot: Snapshot, scopes: Scope[]): Promise<FunctionDetail[]> {
  const named = scopes.filter(({ symbols }) => symbols?.length === 1);
  if (named.length === 0) return [];
  const files = [...new Set(named.flatMap(({ path }) => snapshot.fileAt(path) ?? []))];
  const studies = await studyFiles(project.repository, snapshot, readPast(project, snapshot), files);
  const unnoticed = await readUnnoticedGaps(project.repository, snapshot);
  return studies.flatMap(({ file, functions, coverage, history, source }) => {
    const gaps = [...gapsIn(coverage ?? UNMEASURED), ...unnoticed.gapsIn(file, functions, source)];
    return functions
      .filter(({ symbol }) => named.some(({ path, symbols }) => path === file.path && symbols?.[0] === symbol))
      .map(({ symbol, start, end }) => ({
        target: targetName(file.path, symbol),
        coverage: coverageState({ file, coverage }),
        source: sourceOf(project.repository.root, { file: file.path, lines: [start, end], gaps }),
        history: (history.functions.get(symbol)?.commits ?? []).map(({ sha, time, subject, fix }) => ({
          commit: sha,
          date: new Date(time * 1000).toISOString().slice(0, 10),
          subject,
          fix,
        })),
      }));
  });
}

function coverageState({ file, coverage }: Pick<Study, 'file' | 'coverage'>): FunctionDetail['coverage'] {
  if (!file.coverage) return 'unmeasured';
  if (!coverage) return 'unplaced';
  return isStale(file) ? 'stale' : 'current';
}
