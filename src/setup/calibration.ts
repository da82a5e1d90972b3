import type { Project } from '../config/project.ts';
import { calibrate } from '../findings/calibrate.ts';
import type { Snapshot } from '../indexer/snapshot.ts';
import type { CalibrateDocument } from '../output/calibrate.ts';
import { THRESHOLDS_FILE, writeThresholds } from '../store/thresholds.ts';

/** Freezes this codebase's percentiles. The file is written only when one of them changed. */
export async function freezePercentiles(
  project: Project,
  snapshot: Snapshot,
  force: boolean,
): Promise<CalibrateDocument> {
  const { thresholds, updated } = await calibrate(project, snapshot, force);
  if (updated.length > 0) writeThresholds(project.repository, thresholds);
  return { version: 1, path: THRESHOLDS_FILE, updated, ...thresholds };
}
