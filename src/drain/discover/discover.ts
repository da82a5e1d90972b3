import { assess } from '../../findings/assess.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import { takeSnapshot } from '../../indexer/take-snapshot.ts';
import type { Suite } from '../../runners/runner.ts';
import { RUNNERS, missingToolOf } from '../../runners/runners.ts';
import { type Suites, findSuites } from '../../runners/suites.ts';
import { HealError, undefinedOn } from '../../system/errors.ts';
import type { Scope } from '../../targets/scope.ts';
import { select } from '../../targets/selection.ts';
import type { DrainContext } from '../context.ts';
import { skipFindings } from '../skips/skip-findings.ts';
import type { DrainTask } from '../task.ts';
import { findUnwritten } from '../tdd/unwritten.ts';

export interface Discovery {
  suites: Suites;
  /** The suites that can say something about what the user asked for. */
  wanted: Suite[];
  /** Those that could too, but lack their runner or its coverage tool. */
  unequipped: Map<Suite, HealError>;
  /** What the typed scopes mean, where they were looked up. */
  scoped?: { snapshot: Snapshot; scopes: Scope[] };
  /** The targets of `--tdd`. */
  unwritten?: DrainTask[];
}

/** Copies and runs nothing of the project's, so a mistyped scope or a missing tool costs no wait. */
export async function discover(context: DrainContext): Promise<Discovery> {
  const found = await findWanted(context);
  const unequipped = new Map<Suite, HealError>();
  // The set-up may be what installs them.
  for (const suite of context.project.config.tests.setup === undefined ? found.wanted : []) {
    const problem = missingToolOf(context.project.repository.root, suite);
    if (problem) unequipped.set(suite, problem);
  }
  const wanted = found.wanted.filter((suite) => !unequipped.has(suite));
  const [problem] = unequipped.values();
  if (problem && wanted.length === 0) throw problem;
  return { ...found, wanted, unequipped };
}

/** With nobody to ask, no suite runs for a generator that can write nothing, unless there are skipped tests to try. */
export async function refuseIfFutile(
  context: DrainContext,
  { suites, wanted, scoped }: Discovery,
  sources: string[],
): Promise<void> {
  const { project, request, generator, reporter } = context;
  const futile = request.yes && !request.dryRun && sources.length > 0 && generator.declinesAll?.(sources);
  if (!futile) return;
  const snapshot = scoped?.snapshot ?? (await takeSnapshot(project, { onProgress: reporter.detail }));
  const { named, queued } = skipFindings(context, snapshot, scoped?.scopes ?? [{ path: '' }]);
  if ([...named, ...queued].some(({ location }) => wanted.some((suite) => suite === suites.suiteOf(location.file))))
    return;
  throw new HealError('no_generator', futile, '`heal tests --dry-run` still ranks the targets.');
}

async function findWanted(context: DrainContext): Promise<Omit<Discovery, 'unequipped'>> {
  const { project, request, reporter } = context;
  const suites = await findSuites(project);
  if (request.tdd) {
    const unwritten = await findUnwritten(context, suites);
    return { suites, wanted: [...new Set(unwritten.map(({ suite }) => suite))], unwritten };
  }
  const tested = suites.withTests();
  const isNarrowed = request.scopes.length > 0 || request.changed || request.base !== undefined;
  if (!isNarrowed && tested.length > 0) return { suites, wanted: tested };

  const snapshot = await takeSnapshot(project, { onProgress: reporter.detail });
  const options = { ...request, folder: request.from };
  // The baseline's coverage may yet give rise to a finding that is not there now.
  const selection = await select(project.repository.root, snapshot, assess(project, snapshot), options).catch(
    undefinedOn('no_such_finding'),
  );
  const sources = snapshot.files.filter(({ role, path }) => role === 'source' && (selection?.hasFile(path) ?? true));
  const skipping = snapshot.files.filter(({ tests, path }) => tests?.skipped && selection?.hasFile(path));
  const files = [...sources, ...skipping].flatMap(({ path }) => [path, ...snapshot.testsUsing(path)]);
  const wanted = [...new Set(files.flatMap((file) => suites.suiteOf(file) ?? []))].filter(
    (suite) => !RUNNERS[suite.runner].endToEnd || skipping.some(({ path }) => suites.suiteOf(path) === suite),
  );
  const [first] = sources;
  if (wanted.length > 0 || !first)
    return { suites, wanted, scoped: selection && { snapshot, scopes: selection.scopes } };
  throw new HealError(
    'no_runner',
    `heal knows no test runner for ${first.path}.`,
    'Describe yours under [tests.custom_runner] in heal.toml: a command, its JUnit file and its coverage file.',
  );
}
