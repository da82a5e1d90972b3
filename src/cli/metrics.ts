import type { Command } from 'commander';
import { pairsOf } from '../findings/frequent-pairs.ts';
import { provenanceOf } from '../indexer/provenance.ts';
import { commitCount } from '../indexer/snapshot.ts';
import { languageNameOf } from '../languages/table.ts';
import { type MetricsDocument, renderMetrics } from '../output/metrics.ts';
import { jsonFlag, projectOf, refreshFlag, snapshotOf } from './flags.ts';
import { printResult } from './results.ts';

export function define(command: Command): void {
  command
    .addOption(refreshFlag())
    .addOption(jsonFlag())
    .action(async (flags: { refresh?: boolean; json?: boolean }) => {
      const project = projectOf(command);
      const snapshot = await snapshotOf(project, flags);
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
      const document: MetricsDocument = {
        version: 1,
        ...provenanceOf(project, snapshot),
        files,
        pairs: pairsOf(snapshot, 1),
      };
      const least = project.config.metrics.change_coupling.min_coupling;
      printResult(flags, document, (_, palette) => renderMetrics(document, palette, least));
    });
}
