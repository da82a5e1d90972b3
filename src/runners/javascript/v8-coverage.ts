// Coverage from Node itself, for runners that bring none. Node's own LCOV counts comments, so this reads V8's ranges.
import fs from 'node:fs';
import path from 'node:path';
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { groupBy } from '../../system/collections.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import type { Hints } from '../result.ts';
import type { Job, JobResult } from '../runner.ts';
import { onDisk, repoPathIn } from '../tree.ts';
import { excludedBy } from './coverage-settings.ts';
import { istanbulSettings } from './istanbul-settings.ts';
import { type Probes, coverageOf, probesOf } from './probes.ts';
import { type CountAt, loadsIn } from './v8-dump.ts';

/** A source file of which V8 has counts. */
export interface CountedFile {
  file: string;
  text: string;
  probes: Probes;
  counters: CountAt[];
}

/** Calls `run` with the variables that turn coverage on, if the job asks for it. */
export async function withV8Coverage(
  job: Job,
  run: (env: NodeJS.ProcessEnv) => Promise<JobResult>,
): Promise<JobResult> {
  if (!job.request.coverage) return run({});
  const result = await run({ NODE_V8_COVERAGE: dumpsOf(job) });
  const { hints, judgesScripts, ...settings } = await istanbulSettings(job);
  const excludes = excludedBy(job, settings);
  if (!fs.existsSync(dumpsOf(job))) return { ...result, excludes, hints };
  const isWanted = (file: string, script: string): boolean => !excludes(file) || (judgesScripts && !excludes(script));
  const coverage = new Map<string, FileCoverage>();
  for await (const { file, probes, counters } of countedFiles(job, hints, isWanted)) {
    coverage.set(file, coverageOf(probes, counters));
  }
  return { ...result, excludes, hints, coverage };
}

export function dumpsOf({ workFolder }: Job): string {
  return path.join(workFolder, 'v8');
}

/** `isWanted` gets the repository paths of a source and of the script that it ran as. */
export async function* countedFiles(
  job: Job,
  hints: Hints,
  isWanted: (file: string, script: string) => boolean,
): AsyncGenerator<CountedFile> {
  const { tree, suite } = job;
  const known = new Set(suite.repoFiles);
  const all = loadsIn(dumpsOf(job), (file) => onDisk(tree, file));
  for (const [file, ofFile] of groupBy(all, (load) => repoPathIn(tree, load.file) ?? '')) {
    if (!known.has(file) || suite.isTest(file)) continue;
    const loads = ofFile.filter(({ script }) => isWanted(file, repoPathIn(tree, script) ?? file));
    const text = readTextOrEmpty(onDisk(tree, path.join(tree.root, file)));
    const counters = loads.flatMap((load) => load.counterFor(text) ?? []);
    const probes = counters.length > 0 && (await probesOf(file, text, hints));
    if (probes) yield { file, text, probes, counters };
  }
}
