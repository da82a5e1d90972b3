// One run of a module's tests, through its build tool or, where that is seen to be the same, without it.
import { launcherFor, onDisk } from '../tree.ts';
import type { Job, JobResult } from '../runner.ts';
import {
  type Build,
  type BuildOrders,
  type BuildTool,
  JACOCO_VERSION,
  printedBy,
  shuffleProperties,
} from './build-tool.ts';
import { measure } from './coverage.ts';
import { compileEvents, testEvents } from './events.ts';
import { jvmEnvironment, offTheClock } from './jdk.ts';
import type { Fields } from './records.ts';
import { runEachTest } from './replay/per-test.ts';
import { replayOf } from './replay/replay.ts';
import { Sources } from './sources.ts';

export const JVM_FILES = /\.(java|kt|groovy)$/;

export async function runOnJvm(tool: BuildTool, job: Job): Promise<JobResult> {
  const sources = new Sources(job);
  const built = (await replayOf(job).run(job, sources)) ?? (await buildAndLearn(tool, job, sources));
  const { process, tests, answers } = built;
  const hasStarted = answers.has('started');
  const events = hasStarted ? await testEvents(job, sources, tests) : compileEvents(job, printedBy(process));
  if (!built.isFinished) return { process, events };
  events.push({ kind: 'end' });
  if (!job.request.coverage) return { process, events };
  const parts = job.request.perTest ? await runEachTest(job, built) : new Map();
  const measured = await measure(job, sources, answers, parts);
  if (!measured) return { process, events };
  const { coverage } = measured;
  // JaCoCo lists each class that the build makes and its report counts, whether a test loads it or not.
  return { process, events: [...events, ...measured.events], coverage, excludes: (file) => !coverage.has(file) };
}

async function buildAndLearn(tool: BuildTool, job: Job, sources: Sources): Promise<Build> {
  const replay = replayOf(job);
  const records = ordersFor(job, sources);
  let start = Date.now();
  const build = (network: BuildOrders['network'], exec: Job['exec']): Promise<Build> => {
    start = Date.now();
    return tool.build(job, { network, records, sources, exec });
  };
  const { tree, request } = job;
  if (!tree.sandbox) return build('online', job.exec);
  const confined: Job['exec'] = (program, args, env, cwd) =>
    job.exec(program, args, { ...jvmEnvironment(tree), ...env }, cwd);
  job.extend(replay.buildAllowanceMs);
  let built = await build('offline', confined);
  const lacksDownload = !built.isFinished && tool.lacksDownload.test(printedBy(built.process));
  if (lacksDownload && request.purpose !== 'mutant') {
    job.extend(Date.now() - start);
    const fetched = await offTheClock(job, () => build('fetch', withUsersRights(job)));
    // Its words say why a download failed, where those of an offline run would not.
    built = fetched.isFinished ? await build('offline', confined) : fetched;
  }
  replay.learn(job, sources, built, start);
  return built;
}

/** Downloads belong in the user's own store, where every copy and the next run find them. No test runs this way. */
function withUsersRights({ tree, cwd: own, suite }: Job): Job['exec'] {
  const inCopy = (word: string): string => (/^\/.*\/(mvnw|gradlew)$/.test(word) ? onDisk(tree, word) : word);
  return (program, args, env, cwd = own) =>
    launcherFor(tree, 'generator')(inCopy(program), args.map(inCopy), {
      cwd: onDisk(tree, cwd),
      env: { ...env, ...suite.env },
    });
}

function ordersFor({ tree, request }: Job, sources: Sources): Fields[] {
  const { files, names, coverage, purpose, shuffleSeed } = request;
  const methods = [...new Set(names?.map((name) => name.replace(/\[.*/s, '')))];
  const selection = (files ?? []).flatMap((file) => {
    const text = sources.textOf(file);
    const own = methods.filter((method) => /^\w+$/.test(method) && new RegExp(`\\b${method}\\s*\\(`).test(text));
    // A name that the file does not declare may be that of a class, or of a method that it inherits.
    const isExact =
      own.length > 0 && (own.length === methods.length || files?.length !== 1) && !/\bextends\b/.test(text);
    return sources.classesOf(file).map((className) => ['select', className, ...(isExact ? own : [])]);
  });
  return [
    ...selection,
    ...(tree.sandbox ? [['copy', '']] : []),
    ...(coverage ? [['coverage', JACOCO_VERSION]] : []),
    // A warning about a mutant is no reason not to run it.
    ...(purpose === 'mutant' ? [['lenient', '']] : []),
    ...shuffleProperties(shuffleSeed).map((pair) => ['property', ...pair]),
  ];
}
