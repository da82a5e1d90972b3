import fs from 'node:fs';
import path from 'node:path';
import { readTextOrEmpty } from '../../system/files.ts';
import { orMissing } from '../missing.ts';
import { linesEvent, readCoverage } from '../reports.ts';
import type { RunEvent } from '../run-event.ts';
import type { Job, JobResult, Runner } from '../runner.ts';
import { NOTHING_TO_RUN } from '../switches/unbuilt.ts';
import { testsIn } from './declarations.ts';
import { tagFlags, unbuiltFiles } from './tags.ts';
import { type PackageRun, readTestJson } from './test-json.ts';
import { onDisk } from '../tree.ts';

/** How often a package is run again without the tests that panicked. */
const MOST_RERUNS = 5;
const COVER_ALL = '-coverpkg=./...';

type Reader = (result: JobResult['process']) => ReturnType<typeof readTestJson>;

export const go: Runner = {
  manifests: ['go.mod'],
  handles: /\.go$/,
  isConfigured: () => true,
  probeTools: (place) => orMissing(place, 'Go', place.exec('go', ['version'], { GOTOOLCHAIN: 'local' })),
  async run(job) {
    const profile = path.join(job.workFolder, 'cover.out');
    const unbuilt = await unbuiltFiles(job);
    const left = new Set(unbuilt.map(({ file }) => onDisk(job.tree, path.join(job.tree.root, file))));
    const isBuilt = (file: string): boolean => !left.has(onDisk(job.tree, file));
    const read: Reader = (result) => readTestJson(onDisk(job.tree, job.cwd), result, isBuilt);
    // go fails on a folder in which it builds nothing.
    const built = job.files?.filter(isBuilt);
    if (built?.length === 0) return { ...NOTHING_TO_RUN, unbuilt };
    const folders = built ? [...new Set(built.map((file) => path.dirname(file)))] : ['./...'];
    const process = await goTest(job, folders, profile);
    const { packages, buildErrors } = read(process);
    const events = [...buildErrors];
    for (const run of packages) events.push(...(await pastPanics(job, run, profile, read)));
    if (job.request.perTest) for (const run of packages) events.push(...(await linesOfEachTest(job, run)));
    if (packages.length > 0 || /matched no packages/.test(process.stderr)) events.push({ kind: 'end' });
    return { process, events, unbuilt, coverage: await readCoverage(job, profile) };
  },
};

/** Adds what it measures to `profile`. */
async function goTest(
  job: Job,
  packages: string[],
  profile: string,
  skipped: string[] = [],
): Promise<JobResult['process']> {
  const { shuffleSeed, bail, coverage } = job.request;
  const part = `${profile}.part`;
  const args = [
    ...['test', '-json', '-count=1', ...(await tagFlags(job)), ...selection(job)],
    ...(skipped.length > 0 ? [`-skip=^(${skipped.join('|')})$`] : []),
    ...(shuffleSeed === undefined ? [] : [`-shuffle=${shuffleSeed}`]),
    ...(bail ? ['-failfast'] : []),
    ...(coverage ? [`-coverprofile=${part}`, COVER_ALL] : []),
  ];
  const result = await orMissing(job, 'Go', job.exec('go', [...args, ...packages]));
  if (coverage) fs.appendFileSync(profile, readTextOrEmpty(part));
  fs.rmSync(part, { force: true });
  return result;
}

/** A name that is no top-level test may be a subtest of any test in the files. */
function selection({ tree, files, request: { names } }: Job): string[] {
  const inFiles = files
    ?.map((file) => onDisk(tree, file))
    .flatMap((file) => [...testsIn(path.dirname(file), (each) => each === file).keys()]);
  const isTopLevel = names?.every((name) => inFiles?.includes(name) ?? /^(Test|Example|Fuzz)\w*$/.test(name));
  const chosen = isTopLevel ? names : inFiles;
  return chosen ? [`-run=^(${chosen.join('|')})$`] : [];
}

/** A panic ends its package's process, with the later tests and the coverage of the earlier ones. */
async function pastPanics(job: Job, first: PackageRun, profile: string, read: Reader): Promise<RunEvent[]> {
  const skipped: string[] = [];
  const kept: RunEvent[] = [];
  let run = first;
  while (run.fatal !== undefined && !job.request.bail && skipped.length < MOST_RERUNS) {
    const { fatal } = run;
    const result = await goTest(job, [run.importPath], profile, [...skipped, fatal]);
    const [next] = read(result).packages;
    // -skip came with Go 1.20.
    if (!next || result.stdout.includes('flag provided but not defined: -skip')) break;
    skipped.push(fatal);
    kept.push(...run.events.filter((event) => event.kind === 'test' && (event.suite[0] ?? event.name) === fatal));
    run = next;
  }
  const isMeasurement = job.request.coverage && !job.files;
  const lost = isMeasurement ? [...skipped.flatMap((name) => lostWith(name, kept)), ...stillLost(run)] : [];
  return [...kept, ...run.events, ...lost];
}

/** All subtests go with the one that ended the process, and a suite of testify's may be all that tests a package. */
function lostWith(name: string, events: RunEvent[]): RunEvent[] {
  const hasSubtests = events.some((event) => event.kind === 'test' && event.suite[0] === name);
  return hasSubtests ? unmeasured(name, events) : [];
}

const stillLost = ({ fatal, events }: PackageRun): RunEvent[] => (fatal === undefined ? [] : unmeasured(fatal, events));

/** As a file that did not load, so that what it may run is in doubt and not "never run". */
function unmeasured(name: string, events: RunEvent[]): RunEvent[] {
  return events.flatMap((event) => {
    if (event.kind !== 'test' || event.name !== name || event.suite.length > 0) return [];
    const message = `${name} ended the process, which lost the coverage of other tests. ${event.error?.message ?? ''}`;
    return { kind: 'load_error', file: event.file, error: { message } };
  });
}

/** The package's tests are compiled once, and the program is run for each. */
async function linesOfEachTest(job: Job, { importPath, folder, events }: PackageRun): Promise<RunEvent[]> {
  const tests = events.flatMap((event) =>
    event.kind === 'test' && event.suite.length === 0 && event.status !== 'skipped' ? event : [],
  );
  const program = path.join(job.workFolder, 'tests');
  const profile = `${program}.out`;
  const build = ['test', '-c', ...(await tagFlags(job)), COVER_ALL, '-o', program, importPath];
  if (tests.length === 0 || (await job.exec('go', build)).exitCode !== 0) return [];
  const found: RunEvent[] = [];
  for (const { file, name } of tests) {
    fs.rmSync(profile, { force: true });
    await job.exec(program, [`-test.run=^${name}$`, `-test.coverprofile=${profile}`], {}, folder);
    found.push(...(await linesEvent(job, { file, name, suite: [] }, profile)));
  }
  return found;
}
