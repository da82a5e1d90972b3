import { openProject } from '../config/project.ts';
import { pairsOf } from '../findings/frequent-pairs.ts';
import { provenanceOf } from '../indexer/provenance.ts';
import { commitCount } from '../indexer/snapshot.ts';
import { languageNameOf } from '../languages/table.ts';
import type { MetricsDocument } from '../output/metrics.ts';
import { readConditionsRecord } from '../store/conditions.ts';
import { type ApiCall, runInProject, snapshotOf } from './call.ts';

export function metrics(given: ApiCall, { refresh }: { refresh?: boolean } = {}): Promise<MetricsDocument> {
  return runInProject(given, async (call, project) => {
    const snapshot = await snapshotOf(call, project, refresh);
    const conditions = readConditionsRecord(project.repository);
    const files = snapshot.files.map((file) => {
      const { path, role, ccn, coverage, tests } = file;
      const own = conditions.files.get(path);
      const decided = own?.contentId === file.contentId && { conditions_found: own.found, conditions_hit: own.hit };
      return {
        path,
        language: languageNameOf(path),
        role,
        commits: commitCount(snapshot, file),
        ccn,
        coverage: coverage && { ...coverage, ...decided },
        tests: tests && { total: tests.total, skipped: tests.skipped },
      };
    });
    const unmeasured = conditions.unmeasured.flatMap(({ contentId, ...entry }) =>
      snapshot.fileAt(entry.path)?.contentId === contentId ? entry : [],
    );
    return {
      version: 1,
      ...provenanceOf(project, snapshot),
      files,
      pairs: pairsOf(snapshot, 1),
      ...(unmeasured.length > 0 && { unmeasured_conditions: unmeasured }),
    };
  });
}

/** The document has every pair. Those with fewer shared commits than this are not worth showing. */
export function minCoupling({ folder }: ApiCall): number {
  return openProject(folder).config.metrics.change_coupling.min_coupling;
}
