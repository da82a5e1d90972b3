// Any other runner: the user's command, its JUnit files and its coverage file. It always runs every test.
import fs from 'node:fs';
import path from 'node:path';
import { findReports } from '../../coverage/find-reports.ts';
import { UnreadableReport } from '../../coverage/report.ts';
import { HealError } from '../../system/errors.ts';
import { readCoverage } from '../reports.ts';
import type { RunEvent } from '../run-event.ts';
import type { Runner } from '../runner.ts';
import { readJunit } from './junit.ts';
import { onDisk } from '../tree.ts';

export const custom: Runner = {
  manifests: [],
  // Only heal.toml chooses it.
  handles: /(?!)/,
  isConfigured: () => false,
  inlineTests: true,
  runsEverything: true,
  async run(job) {
    const settings = job.suite.custom;
    if (!settings) {
      throw new HealError(
        'runner_missing',
        'tests.runner is "custom", but there is no command.',
        'Add [tests.custom_runner] to heal.toml.',
      );
    }
    const folder = onDisk(job.tree, job.cwd);
    const [newResults, newCoverage] = [watch(folder, settings.junit), watch(folder, settings.coverage)];
    const process = await job.exec('sh', ['-c', settings.command]);
    const results = newResults();
    const events: RunEvent[] = [];
    try {
      events.push(...results.flatMap(readJunit));
      if (results.length > 0) events.push({ kind: 'end' });
      else process.stderr += `\nThe command did not write ${settings.junit}.`;
    } catch (error) {
      if (!(error instanceof UnreadableReport)) throw error;
      process.stderr += `\n${settings.junit}: ${error.message}.`;
    }
    return { process, events, coverage: job.request.coverage ? await readCoverage(job, ...newCoverage()) : undefined };
  },
};

/** Gives the files of a path, glob or folder that were written after this call. One from an earlier run proves nothing. */
function watch(root: string, pattern: string | undefined): () => string[] {
  const stamps = (): [file: string, stamp: bigint][] =>
    findReports(root, pattern === undefined ? [] : [pattern.replace(/\/+$/, '')])
      .map((file) => path.resolve(root, file))
      .flatMap((file) =>
        fs.statSync(file).isDirectory() ? findReports(file, ['*.xml']).map((name) => path.join(file, name)) : file,
      )
      .map((file) => [file, fs.statSync(file, { bigint: true }).ctimeNs]);
  const before = new Map(stamps());
  return () => stamps().flatMap(([file, stamp]) => (before.get(file) === stamp ? [] : file));
}
