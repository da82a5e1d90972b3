// What decides a snapshot besides the files, the commits and the reports. All of it is small, and read on every run.
import type { Project } from '../config/project.ts';
import { chooseReader } from '../history/choose-reader.ts';
import { type CloneShape, ignoredRevisions, shapeOf } from '../history/clone.ts';
import type { GitReader } from '../history/reader.ts';
import { type LastRun, readLastRun } from '../store/last-run.ts';
import { type Acceptance, type Claim, readAcceptances, readClaims } from '../store/marks.ts';
import { type Thresholds, readThresholds } from '../store/thresholds.ts';

export interface Surroundings {
  acceptances: Acceptance[];
  claims: Claim[];
  thresholds: Thresholds;
  lastRun: LastRun;
  shape: CloneShape;
  ignored: Set<string>;
  reader: GitReader;
}

export async function readSurroundings(project: Project): Promise<Surroundings> {
  const { repository } = project;
  const shape = shapeOf(repository);
  return {
    acceptances: readAcceptances(repository),
    claims: readClaims(repository),
    thresholds: readThresholds(repository),
    lastRun: readLastRun(repository),
    shape,
    ignored: ignoredRevisions(repository),
    reader: await chooseReader(project, shape),
  };
}
