// Keeps one vitest alive, as its watch mode does: the configuration is read once, and only a changed file is compiled again.
import { createRequire } from 'node:module';
import path from 'node:path';
import { memoize } from '../../system/collections.ts';
import { statIfPresent } from '../../system/files.ts';
import { importFile } from '../javascript/launcher.ts';
import { KeptCoverage, type Measuring } from './kept-coverage.ts';
import { type WorkerClass, type WorkerOptions, keptWorker } from './kept-workers.ts';
import { type HostReply, type HostRequest, forgetReporter, serve } from './protocol.ts';
import { restockingAfter, spareWorker } from './spare-workers.ts';

interface Options {
  testNamePattern?: string | RegExp | undefined;
  sequence?: { shuffle?: unknown; seed?: number | undefined };
}

interface Config extends Options {
  pool: string;
  poolRunner?: unknown;
  isolate: boolean;
  globalSetup: string[];
  browser?: { enabled?: boolean };
}

interface Specification {
  project: { config: Config };
  pool: string;
}

interface Vitest extends Measuring {
  config: Config;
  projects: { config: Config }[];
  state: { filesMap: Map<string, unknown>; idMap: Map<string, unknown>; clearErrors(): void };
  invalidateFile(file: string): void;
  cancelCurrentRun(reason: string): Promise<void>;
  globTestSpecifications(filters: string[]): Promise<Specification[]>;
  runTestSpecifications(specifications: Specification[], isWholeRun: boolean): Promise<unknown>;
}

interface Library {
  version?: string;
  parseCLI(args: string[]): { filter: string[]; options: Options };
  createVitest(mode: string, options: object): Promise<Vitest>;
  ForksPoolWorker?: WorkerClass;
  ThreadsPoolWorker?: WorkerClass;
}

interface Reporter {
  onInit(vitest: Vitest): void;
  onTaskUpdate(updates: unknown): void;
  onTestRunEnd(): void;
}

const KEPT = 'heal-kept';
/** About as many as the proof of one test uses. */
const SPARES = 10;
const PER_RUN = /^--(reporter|testNamePattern|sequence\.(shuffle\.tests|seed))(=|$)/;
const program = process.argv[2] ?? '';
const load = createRequire(program);

const specifications = new Map<string, Specification[]>();
const versions = new Map<string, string>();
const settings = new Map<Config, Options>();
let started: { parsed: (args: string) => ReturnType<Library['parseCLI']>; vitest: Vitest } | undefined;
let reporter: Reporter | undefined;
let changed: string[] = [];
let isReusing = false;
let coverage: KeptCoverage | undefined;

serve(async (request: HostRequest): Promise<HostReply> => {
  if (request.args.includes('--coverage.enabled')) coverage ??= new KeptCoverage();
  started ??= await start(coverage?.adopt(request.args) ?? request.args);
  if (!started) return 'declined';
  const { parsed, vitest } = started;
  const { filter, options } = parsed(request.args.filter((arg) => !arg.startsWith('--reporter=')).join('\0'));
  for (const [config, own] of settings) {
    config.testNamePattern =
      options.testNamePattern === undefined ? own.testNamePattern : new RegExp(options.testNamePattern);
    config.sequence = {
      ...own.sequence,
      ...(options.sequence?.seed !== undefined && { shuffle: true, seed: options.sequence.seed }),
    };
  }
  isReusing = request.reuse;
  changed = request.changed.map((file) => file.split(path.sep).join('/'));
  for (const file of changed.filter(isRewritten)) vitest.invalidateFile(file);
  vitest.state.filesMap.clear();
  vitest.state.idMap.clear();
  vitest.state.clearErrors();
  await coverage?.prepare(vitest);
  reporter = new (load(forgetReporter(load, 'dist/vitest-reporter.cjs')) as new () => Reporter)();
  reporter.onInit(vitest);
  const found = specifications.get(filter.join('\0')) ?? (await vitest.globTestSpecifications(filter));
  specifications.set(filter.join('\0'), found);
  // Type tests run no code, so they cannot notice a mutant.
  const running = found.filter(({ pool }) => pool !== 'typescript');
  const pooled = request.reuse || request.isLasting ? running.map(inOwnPool) : running;
  await restockingAfter(coverage ? 1 : SPARES, () => vitest.runTestSpecifications(pooled, Boolean(coverage)));
  coverage?.handOver();
  return 'done';
});

async function start(args: string[]): Promise<typeof started> {
  const library = await importFile<Library>(path.join(path.dirname(program), 'dist/node.js'));
  if (!(parseInt(library.version ?? '', 10) >= (coverage ? 4 : 3))) return undefined;
  Object.assign(process.env, { TEST: 'true', VITEST: 'true', NODE_ENV: process.env.NODE_ENV ?? 'test' });
  const relay = {
    onTaskUpdate: (updates: unknown) => reporter?.onTaskUpdate(updates),
    onTestRunEnd: () => reporter?.onTestRunEnd(),
  };
  const { options } = library.parseCLI(['vitest', ...args.filter((arg) => !PER_RUN.test(arg))]);
  const vitest = await library.createVitest('test', { ...options, run: true, watch: false, reporters: [relay] });
  // A worker stops its own file at a failure. Cancelling would end the kept workers too.
  const cancel = vitest.cancelCurrentRun.bind(vitest);
  vitest.cancelCurrentRun = async (reason) => (isReusing ? undefined : cancel(reason));
  for (const { config } of [vitest, ...vitest.projects]) {
    // A global set-up runs once, and may have started or built the very code that is mutated.
    if (config.globalSetup.length > 0 || config.browser?.enabled) return undefined;
    settings.set(config, { ...config });
    const Worker = { forks: library.ForksPoolWorker, threads: library.ThreadsPoolWorker }[config.pool];
    const createPoolWorker =
      Worker &&
      ((worker: WorkerOptions) =>
        isReusing ? keptWorker(Worker, worker, () => changed) : spareWorker(Worker, worker));
    if (createPoolWorker && config.isolate) config.poolRunner = { name: KEPT, createPoolWorker };
  }
  return { parsed: memoize((words: string) => library.parseCLI(['vitest', ...words.split('\0')])), vitest };
}

/** Since the last run. Compiling a file again costs a good part of a small run. */
function isRewritten(file: string): boolean {
  const stats = statIfPresent(file);
  const [before, now] = [versions.get(file), `${stats?.ino} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`];
  versions.set(file, now);
  return before !== now;
}

function inOwnPool(specification: Specification): Specification {
  const canKeep = (specification.project.config.poolRunner as { name?: string } | undefined)?.name === KEPT;
  return canKeep ? (Object.create(specification, { pool: { value: KEPT } }) as Specification) : specification;
}
