// Coverage from Node itself, for runners that bring none. Node's own LCOV counts comments, so this reads V8's ranges.
import fs from 'node:fs';
import path from 'node:path';
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { readTextIfPresent } from '../../system/files.ts';
import { toRepoPath } from '../../system/paths.ts';
import type { Job, JobResult } from '../runner.ts';
import { excludedBy } from './coverage-settings.ts';
import { istanbulSettings } from './istanbul-settings.ts';
import { readJson } from './manifest.ts';
import { coverageOf, probesOf } from './probes.ts';
import { type Load, type V8Dump, loadsIn } from './v8-dump.ts';
import { onDisk } from '../tree.ts';

/** Calls `run` with the variables that turn coverage on, if the job asks for it. */
export async function withV8Coverage(
  job: Job,
  run: (env: NodeJS.ProcessEnv) => Promise<JobResult>,
): Promise<JobResult> {
  if (!job.request.coverage) return run({});
  const folder = path.join(job.workFolder, 'v8');
  const result = await run({ NODE_V8_COVERAGE: folder });
  const excludes = excludedBy(job, istanbulSettings(job));
  return { ...result, excludes, coverage: fs.existsSync(folder) ? await readDumps(job, folder, excludes) : undefined };
}

async function readDumps(
  { tree, suite }: Job,
  folder: string,
  excludes: (file: string) => boolean,
): Promise<Map<string, FileCoverage>> {
  const known = new Set(suite.repoFiles);
  const loads = new Map<string, Load[]>();
  for (const name of fs.readdirSync(folder)) {
    for (const load of loadsIn(readJson<V8Dump>(path.join(folder, name)))) {
      const file = toRepoPath(tree.root, load.file) ?? '';
      if (known.has(file) && !suite.isTest(file) && !excludes(file))
        loads.set(file, [...(loads.get(file) ?? []), load]);
    }
  }
  const coverage = new Map<string, FileCoverage>();
  for (const [file, ofFile] of loads) {
    const text = readTextIfPresent(onDisk(tree, path.join(tree.root, file))) ?? '';
    const probes = await probesOf(file, text);
    const counters = ofFile.flatMap((load) => load.counterFor(text) ?? []);
    if (probes && counters.length > 0) coverage.set(file, coverageOf(probes, counters));
  }
  return coverage;
}
