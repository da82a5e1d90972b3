import fs from 'node:fs';
import path from 'node:path';
import { type Project, openProject } from '../config/project.ts';
import { observeCoverage } from '../indexer/observation.ts';
import type { Snapshot } from '../indexer/snapshot.ts';
import { takeSnapshot } from '../indexer/take-snapshot.ts';
import type { InitDocument } from '../output/init.ts';
import { ACCEPTED_FILE, writeAcceptances } from '../store/marks.ts';
import { THRESHOLDS_FILE } from '../store/thresholds.ts';
import { healErrorOf } from '../system/errors.ts';
import type { Repository } from '../system/repository.ts';
import { freezePercentiles } from './calibration.ts';
import { Changes } from './changes.ts';
import { readRustAcceptances } from './rust-acceptances.ts';
import { type Ask, setUpHook, settleRefresh } from './set-up-hook.ts';
import { writeStarterConfig } from './starter-config.ts';

export interface InitOptions {
  force: boolean;
  ask: Ask;
  onProgress: (text: string) => void;
  /** Runs the project's tests with coverage. */
  measure: (project: Project) => Promise<void>;
}

/** If it fails, the working tree is as it was. Coverage and the hook are extras, which fail alone. */
export function initialise(repository: Repository, options: InitOptions): Promise<InitDocument> {
  const { force, ask, onProgress } = options;
  const problems: InitDocument['problems'] = [];
  const noteProblem = (error: unknown): null => {
    const { message, hint } = healErrorOf(error);
    problems.push({ message, hint });
    return null;
  };
  return Changes.allOrNothing(async (changes) => {
    const config = writeStarterConfig(repository, force, changes);
    const project = openProject(repository.root);
    let snapshot = await takeSnapshot(project, { onProgress });
    const acceptances = await importAcceptances(repository, snapshot, config.action !== 'kept', changes);

    const found = observeCoverage(project, snapshot);
    if (found.enabled && found.sources.length === 0 && (await ask?.('Run the tests now, to measure coverage?', true))) {
      await options.measure(project).catch(noteProblem);
      snapshot = await takeSnapshot(project, { onProgress });
    }
    const { enabled, state, sources, read_errors: unreadable } = observeCoverage(project, snapshot);
    for (const { source, reason } of unreadable) {
      problems.push({ message: `${source} is not used: ${reason}.`, hint: '`heal coverage` makes a new report.' });
    }

    changes.watch(path.join(repository.root, THRESHOLDS_FILE));
    const { updated } = await freezePercentiles(project, snapshot, force);
    const hook = await setUpHook(repository, ask).catch(noteProblem);
    return {
      version: 1,
      config,
      acceptances,
      coverage: { enabled, state, sources },
      calibration: { path: THRESHOLDS_FILE, updated },
      hook,
      refresh: (hook && (await settleRefresh(project, ask))) ?? null,
      problems,
    };
  });
}

/** Only on the first set-up, so that an acceptance which the team has since withdrawn does not come back. */
async function importAcceptances(
  repository: Repository,
  snapshot: Snapshot,
  isFirst: boolean,
  changes: Changes,
): Promise<InitDocument['acceptances']> {
  const file = path.join(repository.root, ACCEPTED_FILE);
  if (!isFirst && fs.existsSync(file)) return { imported: 0, passed_over: 0 };
  const { fresh, passedOver } = await readRustAcceptances(repository.root, snapshot);
  if (fresh.length > 0) {
    changes.watch(file);
    writeAcceptances(repository, [...snapshot.acceptances, ...fresh]);
  }
  return { imported: fresh.length, passed_over: passedOver };
}
