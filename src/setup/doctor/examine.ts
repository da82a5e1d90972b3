import { type Project, openProject } from '../../config/project.ts';
import { takeSnapshot } from '../../indexer/take-snapshot.ts';
import type { Check, DoctorDocument } from '../../output/doctor.ts';
import { once } from '../../system/collections.ts';
import { HealError } from '../../system/errors.ts';
import type { Repository } from '../../system/repository.ts';
import { type DoctorCheck, type Diagnosis, problem } from './check.ts';
import { examineHook, examineRefresh } from './hook.ts';
import { examineCoverage, examineFiles, examineHistory } from './measures.ts';
import { examineCalibration, examineConfig } from './settings.ts';
import { examineConfinement, examineGenerator, examineRunners } from './tools.ts';

const EXAMINERS: Record<string, DoctorCheck> = {
  config: examineConfig,
  history: examineHistory,
  files: examineFiles,
  runner: examineRunners,
  confinement: examineConfinement,
  generator: examineGenerator,
  coverage: examineCoverage,
  calibration: examineCalibration,
  hook: ({ repository }) => examineHook(repository),
  refresh: examineRefresh,
};

export async function examineSetUp(
  repository: Repository,
  onProgress: (text: string) => void,
): Promise<DoctorDocument> {
  const checks: Check[] = [];
  const faults = new Set<HealError>();
  const asProblem = (error: unknown): Diagnosis[] => {
    if (!(error instanceof HealError)) throw error;
    // A snapshot that cannot be taken fails every check that needs it, and is said once.
    if (faults.has(error)) return [];
    faults.add(error);
    return [problem(error.message, error.hint)];
  };
  const record = (name: string, verdicts: Diagnosis[]): void => {
    checks.push(...verdicts.map((verdict) => ({ name, ...verdict })));
  };

  let project: Project | undefined;
  try {
    project = openProject(repository.root);
  } catch (error) {
    record('config', asProblem(error));
    record('hook', await examineHook(repository).catch(asProblem));
  }
  if (project) {
    const snapshot = once(() => takeSnapshot(project, { onProgress }));
    for (const [name, examine] of Object.entries(EXAMINERS))
      record(name, await examine(project, snapshot).catch(asProblem));
  }
  return { version: 1, healthy: checks.every(({ status }) => status !== 'problem'), checks };
}
