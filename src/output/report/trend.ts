import type { CoverageTotals } from '../../coverage/file-coverage.ts';
import { RUN_DOCUMENT, type RunRecord, listRuns, readRunFile } from '../../store/runs.ts';
import { unlessThrown } from '../../system/errors.ts';
import type { Repository } from '../../system/repository.ts';
import type { CoverageDocument } from '../coverage.ts';
import { printable } from '../terminal.ts';
import type { TestsDocument } from '../tests-document.ts';
import type { PageRun } from './data.ts';

/** Oldest first. A run that measured nothing, or is damaged, is passed over. */
export function trendOf(repository: Repository): PageRun[] {
  return listRuns(repository)
    .toReversed()
    .flatMap((run) => {
      const totals = unlessThrown(() => totalsOfRun(repository, run));
      const time = run.finished_at.slice(0, 16).replace('T', ' ');
      return totals?.lines_found ? { kind: run.kind, time, summary: printable(run.summary), totals } : [];
    });
}

function totalsOfRun(repository: Repository, { id, kind }: RunRecord): CoverageTotals | undefined {
  const document: unknown = JSON.parse(readRunFile(repository, id, RUN_DOCUMENT) ?? '');
  return kind === 'coverage' ? (document as CoverageDocument).totals : (document as TestsDocument).coverage?.after;
}
