import fs from 'node:fs';
import path from 'node:path';
import { undefinedOnHealError } from '../../../system/errors.ts';
import type { Job } from '../../runner.ts';
import type { Build, JvmTest } from '../build-tool.ts';
import { launchOf, launchTests } from './launch.ts';

/**
 * Runs a build's tests once more, and gives each by the file in which JaCoCo's agent wrote what it ran. That is empty
 * unless as many pass as did in the build.
 */
export async function runEachTest(job: Job, { tests, answers }: Build): Promise<Map<string, JvmTest>> {
  const [launch, [agent]] = [launchOf(answers), answers.values('agent')];
  if (!launch || !agent) return new Map();
  const folder = fs.mkdtempSync(path.join(job.workFolder, 'parts'));
  const more = { flags: [`-javaagent:${agent}=output=none`], orders: [['parts', folder]] };
  const run = await launchTests(job, launch, tests, more).catch(undefinedOnHealError);
  const passes = (all: JvmTest[]): number => all.filter(({ status }) => status === 'passed').length;
  if (!run || passes(run.tests) < passes(tests)) return new Map();
  const parts = run.tests.map((test, at) => [path.join(folder, `${at}`), test] as const);
  return new Map(parts.filter(([file, { status }]) => status !== 'skipped' && fs.existsSync(file)));
}
