import type { CalibrateDocument } from '../output/calibrate.ts';
import { freezePercentiles } from '../setup/calibration.ts';
import { type ApiCall, projectOf, runCall, snapshotOf } from './call.ts';

export function calibrate(given: ApiCall, { force = false }: { force?: boolean } = {}): Promise<CalibrateDocument> {
  return runCall(given, async (call) => {
    const project = projectOf(call);
    return freezePercentiles(project, await snapshotOf(call, project), force);
  });
}
