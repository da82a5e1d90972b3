import type { CalibrateDocument } from '../output/calibrate.ts';
import { freezePercentiles } from '../setup/calibration.ts';
import { type ApiCall, runInProject, snapshotOf } from './call.ts';

export function calibrate(given: ApiCall, { force = false }: { force?: boolean } = {}): Promise<CalibrateDocument> {
  return runInProject(given, async (call, project) =>
    freezePercentiles(project, await snapshotOf(call, project), force),
  );
}
