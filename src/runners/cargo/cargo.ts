import { orMissing } from '../missing.ts';
import { linesEvent } from '../reports.ts';
import type { RunEvent } from '../run-event.ts';
import type { Job, Runner } from '../runner.ts';
import { NOTHING_TO_RUN } from '../switches/unbuilt.ts';
import { type CargoTarget, type Crate, crateOf, flagOf, modulePrefix, targetsOf } from './crate.ts';
import { type Features, asBuilt, featuresOf } from './features.ts';
import { unbuiltCode } from './gates.ts';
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
  isProbeHarmless: true,
  async run(job) {
    const crate = await crateOf(job);
    if (!crate) return NOTHING_TO_RUN;
    const features = featuresOf(job, crate);
    const selection = select(job, crate, features);
    if (!selection) return { ...NOTHING_TO_RUN, unbuilt: await unbuiltCode(job, crate, features) };
    const own = cargoEnvironment(job.tree, crate.workspace);
    const instruments = job.request.coverage
      ? await instrument(job, own.CARGO_TARGET_DIR ?? crate.targetFolder)
      : undefined;
    const args = [
      'test',
      `--package=${crate.name}`,
      ...features.flags,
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
      unbuilt:
        job.request.purpose === 'mutant'
          ? undefined
          : await unbuiltCode(job, crate, asBuilt(features, crate, output.artifacts)),
    };
  },
};

/** cargo's flags for the targets, and libtest's filters. Undefined when the files are in no target that is built. */
function select({ files, request: { names, coverage } }: Job, crate: Crate, { on }: Features): string[] | undefined {
  // Stable Rust cannot measure documentation tests.
  if (!files) return [...(coverage ? ['--tests'] : []), '--', ...(names ?? [])];
  const isBuilt = (target: CargoTarget): boolean =>
    (target['required-features'] ?? []).every((name) => on.has(name) || name.includes('/'));
  const chosen = files.flatMap((file) =>
    targetsOf(crate, file)
      .filter(isBuilt)
      .map((target) => ({ flag: flagOf(target), prefix: modulePrefix(target, file) })),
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
