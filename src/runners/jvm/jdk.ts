// The JDK's own programs, and heal's Java code, which is compiled against the project's libraries when it is needed.
import fs from 'node:fs';
import path from 'node:path';
import { memoizeWeakly } from '../../system/collections.ts';
import { HealError } from '../../system/errors.ts';
import { packagePath } from '../../system/paths.ts';
import { runProcess } from '../../system/process.ts';
import { createTemporaryFolder } from '../../system/temporary-folder.ts';
import { endOfOutput } from '../output.ts';
import type { Job, Tree } from '../runner.ts';

/** The optimising compiler costs a short-lived JVM more than it gives. */
export const QUICK_START = ['-XX:TieredStopAtLevel=1'];
const UNTIMED_MS = 30 * 60_000;

/** Up to Java 8, a JDK's `java.home` is the runtime inside it. */
export function javacOf(home: string): string {
  const javac = [home, path.dirname(home)].map((each) => path.join(each, 'bin', 'javac')).find(fs.existsSync);
  if (javac) return javac;
  const message = `The tests need a JDK, and the Java in ${home} has no javac.`;
  throw new HealError('runner_missing', message, 'Install a JDK, or set JAVA_HOME to one.');
}

/** For work that is heal's own, which the time limit of the tests knows nothing of. */
export async function offTheClock<Result>(job: Job, work: () => Promise<Result>): Promise<Result> {
  const start = Date.now();
  job.extend(UNTIMED_MS);
  try {
    return await work();
  } finally {
    job.extend(Date.now() - start - UNTIMED_MS);
  }
}

/** It lasts as long as the tree, and confined programs see it. */
export const keptFolderOf = memoizeWeakly((tree: Tree) => createTemporaryFolder(tree.origin, tree.cache).path);

const compiledIn = memoizeWeakly<Tree, Map<string, string>>(() => new Map());

/** Gives the folder that holds the named classes of heal's. */
export async function compileOwn(job: Job, home: string, classpath: string[], names: string[]): Promise<string> {
  const key = JSON.stringify([home, classpath, names]);
  const known = compiledIn(job.tree).get(key);
  if (known && fs.existsSync(known)) return known;
  fs.mkdirSync(keptFolderOf(job.tree), { recursive: true });
  const folder = fs.mkdtempSync(path.join(keptFolderOf(job.tree), 'classes'));
  const args = [
    ...QUICK_START.map((flag) => `-J${flag}`),
    ...['-proc:none', '-nowarn', '-d', folder, '-cp', classpath.join(path.delimiter)],
    ...['HealRecords', ...names].map((name) => packagePath('dist', `${name}.java`)),
  ];
  const result = await offTheClock(job, () => runProcess(javacOf(home), args, { cwd: folder }));
  if (result.exitCode !== 0) {
    const message = `heal's ${names.join(' and ')} does not compile against this project's tools.\n${endOfOutput(result)}`;
    throw new HealError('runner_failed', message, 'Use a newer version of them, or set [tests.custom_runner].');
  }
  compiledIn(job.tree).set(key, folder);
  return folder;
}

/** Where only the copy can be written to, the JVM has to be told of the temporary folder: it ignores `TMPDIR`. */
export function jvmEnvironment({ sandbox, cache }: Tree): NodeJS.ProcessEnv {
  if (!sandbox || !cache || sandbox.terms.means.mounts) return {};
  const own = `-XX:-UsePerfData "-Djava.io.tmpdir=${path.join(cache, 'tmp')}"`;
  return { JAVA_TOOL_OPTIONS: `${process.env.JAVA_TOOL_OPTIONS ?? ''} ${own}`.trim() };
}
