import { type Project, openProject } from '../../config/project.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import { takeSnapshot } from '../../indexer/take-snapshot.ts';
import type { Check, DoctorDocument } from '../../output/doctor.ts';
import { HealError } from '../../system/errors.ts';
import type { Repository } from '../../system/repository.ts';
import { type Examiner, type Verdict, problem } from './check.ts';
import { examineGenerator } from './generator.ts';
import { examineHook, examineRefresh } from './hook.ts';
import { examineCoverage, examineFiles, examineHistory } from './measures.ts';
import { examineRunners } from './runners.ts';
import { examineCalibration, examineConfig } from './settings.ts';

const EXAMINERS: Record<string, Examiner> = {
  config: examineConfig,
  history: examineHistory,
  files: examineFiles,
  runner: examineRunners,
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
  const record = async (name: string, examine: () => Promise<Verdict[]>): Promise<void> => {
    const verdicts = await examine().catch((error: unknown) => {
      if (!(error instanceof HealError)) throw error;
      // A snapshot that cannot be taken fails every check that needs it, and is said once.
      return faults.has(error) ? [] : (faults.add(error), [problem(error.message, error.hint)]);
    });
    checks.push(...verdicts.map((verdict) => ({ name, ...verdict })));
  };

  let project: Project | undefined;
  await record('config', async () => ((project = openProject(repository.root)), []));
  if (project) {
    const opened = project;
    let taken: Promise<Snapshot> | undefined;
    const snapshot = (): Promise<Snapshot> => (taken ??= takeSnapshot(opened, { onProgress }));
    for (const [name, examine] of Object.entries(EXAMINERS)) await record(name, () => examine(opened, snapshot));
  } else {
    await record('hook', () => examineHook(repository));
  }
  return { version: 1, healthy: checks.every(({ status }) => status !== 'problem'), checks };
}
