// Starts JUnit in a JVM like the one that the build tool started.
import fs from 'node:fs';
import path from 'node:path';
import type { Job } from '../../runner.ts';
import type { Build, JvmTest } from '../build-tool.ts';
import { partsOf, testsIn } from '../events.ts';
import { QUICK_START, compileOwn, jvmEnvironment } from '../jdk.ts';
import { type Answers, type Fields, openExchange } from '../records.ts';

export interface Launch {
  home: string;
  /** heal's class for that JUnit. */
  driver: string;
  folder: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  classpath: string[];
  /** That of the production code. */
  compilePath: string[];
}

const DRIVERS: Record<string, string> = { platform: 'HealPlatform', junit4: 'HealJUnit4' };
/** Linux takes no longer argument. */
const LONGEST_CLASSPATH = 120_000;

/** Undefined where the build starts its tests in a way that heal cannot repeat. */
export function launchOf(answers: Answers): Launch | undefined {
  const [[home], [folder], frameworks] = [
    answers.values('java'),
    answers.values('folder'),
    answers.values('framework'),
  ];
  const driver = frameworks.length === 1 ? DRIVERS[frameworks[0] as string] : undefined;
  const classpath = answers.values('classpath');
  if (!home || !folder || !driver || answers.has('unrepeatable')) return undefined;
  if (classpath.join(path.delimiter).length > LONGEST_CLASSPATH) return undefined;
  const env = Object.fromEntries(answers.all('variable')) as NodeJS.ProcessEnv;
  const [args, compilePath] = [answers.values('argument'), answers.values('compilePath')];
  return { home, driver, folder, args, env, classpath, compilePath };
}

/** A method with all its rows, or a class that has no result by method. */
export function methodOf(test: Pick<JvmTest, 'className' | 'name'>): string {
  return `${test.className}#${partsOf(test).method}`;
}

export async function launchTests(
  job: Job,
  { home, driver, folder, args, env, classpath }: Launch,
  tests: JvmTest[],
  more: { flags?: string[]; orders?: Fields[] } = {},
): Promise<Build> {
  const methods = new Set(tests.map(methodOf));
  const exchange = openExchange(job.workFolder, () => [
    ...[...new Set(tests.map(({ owner }) => owner.replace(/\$.*/, '')))].map((owner) => ['class', owner]),
    ...[...methods].map((method) => ['method', method]),
    ...(more.orders ?? []),
  ]);
  const junit = classpath.filter((entry) => /junit|opentest4j|apiguardian/.test(path.basename(entry)));
  const own = await compileOwn(
    job,
    home,
    junit.filter((entry) => fs.existsSync(entry)),
    ['HealReplay', driver],
  );
  const start = ['-cp', [...classpath, own].join(path.delimiter), driver, exchange.orders];
  const process = await job.exec(
    path.join(home, 'bin', 'java'),
    [...QUICK_START, ...args, ...(more.flags ?? []), ...start],
    { ...jvmEnvironment(job.tree), ...env },
    folder,
  );
  const answers = exchange.answers();
  return { process, answers, tests: testsIn(answers), isFinished: answers.has('finished') };
}
