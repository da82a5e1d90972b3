import { openProject } from '../config/project.ts';
import { pairsOf } from '../findings/frequent-pairs.ts';
import { provenanceOf } from '../indexer/provenance.ts';
import { commitCount } from '../indexer/snapshot.ts';
import { languageNameOf } from '../languages/table.ts';
import type { MetricsDocument } from '../output/metrics.ts';
import { type ApiCall, runInProject, snapshotOf } from './call.ts';

export function metrics(given: ApiCall, { refresh }: { refresh?: boolean } = {}): Promise<MetricsDocument> {
  return runInProject(given, async (call, project) => {
    const snapshot = await snapshotOf(call, project, refresh);
    const files = snapshot.files.map((file) => {
      const { path, role, ccn, coverage, tests } = file;
      return {
        path,
        language: languageNameOf(path),
        role,
        commits: commitCount(snapshot, file),
        ccn,
        coverage,
        tests: tests && { total: tests.total, skipped: tests.skipped },
      };
    });
    return { version: 1, ...provenanceOf(project, snapshot), files, pairs: pairsOf(snapshot, 1) };
  });
}

/** The document has every pair. Those with fewer shared commits than this are not worth showing. */
export function minCoupling({ folder }: ApiCall): number {
  return openProject(folder).config.metrics.change_coupling.min_coupling;
}
