import { orMissing } from '../missing.ts';
import { linesEvent } from '../reports.ts';
import type { RunEvent } from '../run-event.ts';
import type { Job, Runner } from '../runner.ts';
import { type Crate, crateOf, flagOf, modulePrefix, targetsOf } from './crate.ts';
import { CARGO_MESSAGE, type CargoOutput, readCargoOutput } from './libtest.ts';
import { type Instruments, instrument, llvmTools, productionCoverage } from './llvm-cov.ts';
import { cargoEnvironment } from './target.ts';

/** The output that is read must look the same under any configuration, and insta must write no snapshot. */
const PLAIN = {
  CARGO_TERM_QUIET: 'false',
  CARGO_TERM_VERBOSE: 'false',
  CARGO_TERM_COLOR: 'never',
  RUST_TEST_NOCAPTURE: undefined,
  INSTA_UPDATE: 'no',
};

export const cargo: Runner = {
  manifests: ['Cargo.toml'],
  handles: /\.rs$/,
  isConfigured: () => true,
  inlineTests: true,
  probeTools: (place) => orMissing(place, 'Rust', llvmTools(place)),
  async run(job) {
    const crate = await crateOf(job);
    const selection = crate && select(job, crate);
    if (!selection)
      return { events: [{ kind: 'end' }], process: { exitCode: 0, timedOut: false, stdout: '', stderr: '' } };
    const own = cargoEnvironment(job.tree, crate.workspace);
    const instruments = job.request.coverage
      ? await instrument(job, own.CARGO_TARGET_DIR ?? crate.targetFolder)
      : undefined;
    const args = [
      'test',
      `--package=${crate.name}`,
      '--message-format=json-render-diagnostics',
      ...(job.request.bail ? [] : ['--no-fail-fast']),
    ];
    const result = await job.exec('sh', ['-c', 'exec cargo "$@" 2>&1', 'sh', ...args, ...selection], {
      ...PLAIN,
      ...own,
      ...instruments?.env,
    });
    const output = await readCargoOutput(job, crate, result.stdout);
    const coverage = instruments && (await productionCoverage(job, await instruments.report(output.programs)));
    return {
      process: { ...result, stdout: result.stdout.replace(CARGO_MESSAGE, '') },
      events: [
        ...output.events,
        ...(instruments && job.request.perTest ? await linesOfEachTest(job, instruments, output) : []),
      ],
      coverage,
    };
  },
};

/** cargo's flags for the targets, and libtest's filters. Undefined when the files are in no target. */
function select({ files, request: { names, coverage } }: Job, crate: Crate): string[] | undefined {
  // Stable Rust cannot measure documentation tests.
  if (!files) return [...(coverage ? ['--tests'] : []), '--', ...(names ?? [])];
  const chosen = files.flatMap((file) =>
    targetsOf(crate, file).map((target) => ({ flag: flagOf(target), prefix: modulePrefix(target, file) })),
  );
  const flags = new Set(chosen.map(({ flag }) => flag));
  return flags.size > 0 ? [...flags, '--', ...(names ?? chosen.map(({ prefix }) => prefix))] : undefined;
}

async function linesOfEachTest(
  job: Job,
  instruments: Instruments,
  { locations, programs }: CargoOutput,
): Promise<RunEvent[]> {
  const testPrograms = new Set([...locations.values()].map(({ program }) => program));
  const others = programs.filter((program) => !testPrograms.has(program));
  const found: RunEvent[] = [];
  for (const [test, { program, path }] of locations) {
    if (test.kind !== 'test' || test.status === 'skipped') continue;
    await job.exec(program, ['--exact', path], { ...PLAIN, ...instruments.env, CARGO_MANIFEST_DIR: job.cwd });
    const { file, name, suite } = test;
    found.push(...(await linesEvent(job, { file, name, suite }, await instruments.report([program, ...others]))));
  }
  return found;
}
