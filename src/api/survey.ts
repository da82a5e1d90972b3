import type { Project } from '../config/project.ts';
import type { Snapshot } from '../indexer/snapshot.ts';
import { findSuites } from '../runners/suites.ts';
import { readTestCode } from '../targets/grounds.ts';
import type { Survey } from '../verify/mutation/workshop.ts';
import type { ApiCall } from './call.ts';

/** For the commands that run the suite against changed code. What they remark on is added to `notes`. */
export async function surveyOf(
  { reporter }: ApiCall,
  project: Project,
  snapshot: Snapshot,
  notes: string[],
): Promise<Survey> {
  const [suites, tests] = await Promise.all([findSuites(project), readTestCode(project.repository.root, snapshot)]);
  return {
    project,
    snapshot,
    suites,
    tests,
    step: reporter.step,
    detail: (text) => reporter.detail(text),
    note: (text) => void notes.push(text),
  };
}
