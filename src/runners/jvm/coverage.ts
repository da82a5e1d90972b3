import fs from 'node:fs';
import path from 'node:path';
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { groupBy } from '../../system/collections.ts';
import { HealError } from '../../system/errors.ts';
import { escapeRegExp } from '../../system/wording.ts';
import { endOfOutput } from '../output.ts';
import type { RunEvent } from '../run-event.ts';
import type { Job } from '../runner.ts';
import type { JvmTest } from './build-tool.ts';
import { identityOf } from './events.ts';
import { QUICK_START, compileOwn, jvmEnvironment, offTheClock } from './jdk.ts';
import { type Answers, openExchange } from './records.ts';
import type { Sources } from './sources.ts';

export interface Measurement {
  coverage: Map<string, FileCoverage>;
  /** The lines of each test. */
  events: RunEvent[];
}

/** `built` is the build's answers. `parts` has each test by the file in which the agent wrote what it ran. */
export async function measure(
  job: Job,
  sources: Sources,
  built: Answers,
  parts: Map<string, JvmTest>,
): Promise<Measurement | undefined> {
  const executed = built.values('executed').filter((file) => fs.existsSync(file));
  const [home] = built.values('java');
  if (home === undefined || executed.length === 0) return undefined;
  const exchange = openExchange(job.workFolder, () => [
    ['uncounted', built.values('uncounted').map(patternOf).join('|') || '(?!)'],
    ...built.values('classes').map((place) => ['classes', place]),
    ...executed.map((file) => ['executed', file]),
    ...[...parts.keys()].map((file) => ['part', file]),
  ]);
  const jars = built.values('analyser');
  const classpath = [await compileOwn(job, home, jars, ['HealCoverage']), ...jars].join(path.delimiter);
  const args = [...QUICK_START, '-cp', classpath, 'HealCoverage', exchange.orders];
  const java = path.join(home, 'bin', 'java');
  const result = await offTheClock(job, () => job.exec(java, args, jvmEnvironment(job.tree)));
  if (result.exitCode !== 0) {
    const message = `JaCoCo cannot read the classes.\n${endOfOutput(result)}`;
    throw new HealError('runner_failed', message, 'Name a version of JaCoCo in the build that knows this Java.');
  }
  const answers = exchange.answers();
  const coverage = new Map<string, FileCoverage>();
  for (const [packaged = '', lines = ''] of answers.all('source')) {
    const file = sources.find(packaged);
    if (file !== undefined && !job.suite.isTest(file)) coverage.set(file, coverageOf(lines));
  }
  return { coverage, events: linesOfEachTest(job, sources, answers, parts) };
}

function coverageOf(text: string): FileCoverage {
  const lines = (text.match(/\S+/g) ?? []).map(
    (each) => each.split(',').map(Number) as [number, number, number, number],
  );
  return {
    hitLines: lines.flatMap(([line, run]) => (run > 0 ? line : [])),
    missedLines: lines.flatMap(([line, run]) => (run > 0 ? [] : line)),
    branches: lines.flatMap(([line, , found, hit]) => (found > 0 ? { line, found, hit } : [])),
  };
}

function linesOfEachTest({ tree }: Job, sources: Sources, answers: Answers, parts: Map<string, JvmTest>): RunEvent[] {
  const ways = new Map(
    answers.all('way').flatMap(([way, packaged = '', lines = '']) => {
      const file = sources.find(packaged);
      return file ? [[way, { file: path.join(tree.root, file), hit: coverageOf(lines).hitLines }] as const] : [];
    }),
  );
  return answers.all('part').map(([part = '', ...own]) => {
    const { file, ...test } = identityOf(sources, parts.get(part) as JvmTest);
    const taken = own.flatMap((way) => ways.get(way) ?? []);
    const lines = [...groupBy(taken, (way) => way.file)].map(([source, all]): [string, number[]] => [
      source,
      [...new Set(all.flatMap(({ hit }) => hit))],
    ]);
    return { kind: 'lines', ...test, file: file && path.join(tree.root, file), lines: Object.fromEntries(lines) };
  });
}

/** Ant's globs, as Maven's plug-ins take them. */
function patternOf(glob: string): string {
  const wildcards: Record<string, string> = { '**/': '(.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };
  return glob.replace(/\/$/, '/**').replace(/\*\*\/?|[*?]|[^*?]+/g, (part) => wildcards[part] ?? escapeRegExp(part));
}
