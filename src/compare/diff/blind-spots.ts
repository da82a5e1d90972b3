// What a check of `heal diff` could not look at. Each answer is the cause with its mend.
import type { Project } from '../../config/project.ts';
import type { CoverageObservation } from '../../indexer/observation.ts';
import { isStale } from '../../indexer/snapshot.ts';
import { storedSuite } from '../../runners/stored-suites.ts';
import { listRuns } from '../../store/runs.ts';
import { fetchOfAll } from '../../system/git.ts';
import { counted } from '../../system/wording.ts';
import type { DiffDocument } from './document.ts';
import type { Sides } from './sides.ts';

export type BlindSpots = Record<'new' | 'regressed' | 'coverage', string | undefined>;

const NO_REPORT = 'there is no usable coverage report; `heal coverage` makes one';
const NO_BASE = 'the base is unmeasured, so a loss of coverage cannot show; `--base-coverage` takes its report';

export async function blindSpotsOf(
  project: Project,
  { base, today, patches }: Sides,
  diff: Omit<DiffDocument, 'checks'>,
): Promise<BlindSpots> {
  const { coverage_observation: seen } = diff;
  const isUntouched = diff.from_sha === diff.to_head_sha && patches.size === 0;
  if (isUntouched && diff.from_ref === null && today.history.shallow) {
    const fetch = await fetchOfAll(project.repository.root);
    const cause = `this shallow clone has no default branch but HEAD itself; run \`${fetch}\` and name the base`;
    return { new: cause, regressed: cause, coverage: cause };
  }
  const written = diff.changed_files.map(({ file }) => file);
  const added = written.filter((file) => !base.fileAt(file));
  const edited = today.files.filter(({ path, role }) => role === 'source' && patches.get(path)?.hunks.length);
  const stale = edited.filter(isStale).map(({ path }) => path);
  const lacking = await lackingAmong(project, seen, written);
  const unseen = (files: string[]): string | undefined => {
    const wanted = new Set(files);
    const isWanted = (file: string): boolean => wanted.has(file);
    return seen.sources.length === 0 ? NO_REPORT : causeFor(stale.filter(isWanted), lacking.filter(isWanted));
  };
  const isCodeChanged = base.files.some(
    ({ path, role, contentId }) => /^(source|test)$/.test(role) && today.fileAt(path)?.contentId !== contentId,
  );
  const lossUnseen = unseen(stale) ?? (diff.base_coverage ? undefined : NO_BASE);
  return {
    new: seen.enabled && added.length > 0 ? unseen(added) : undefined,
    regressed: seen.enabled && isCodeChanged ? lossUnseen : undefined,
    coverage: unseen([...written, ...stale]),
  };
}

function causeFor(stale: string[], lacking: string[]): string | undefined {
  if (stale.length > 0) return `${firstOf(stale)} changed after the report; \`heal coverage\` measures again`;
  if (lacking.length === 0) return undefined;
  return `no report has ${firstOf(lacking)}; run \`heal coverage\`, or list what needs no test in git.exclude_paths`;
}

function firstOf([first, ...rest]: string[]): string {
  return rest.length > 0 ? `${first} and ${counted(rest.length, 'more file')}` : `${first}`;
}

/** Nobody expects a record of a file that the project's own coverage settings leave out. */
async function lackingAmong(project: Project, seen: CoverageObservation, files: string[]): Promise<string[]> {
  const unmeasured = new Set(seen.unmeasured_files);
  const lacking = files.filter((file) => unmeasured.has(file));
  const run = lacking.length > 0 && listRuns(project.repository).find(({ kind }) => kind === 'coverage');
  if (!run) return lacking;
  const suites = await (await import('../../runners/suites.ts')).findSuites(project);
  const stored = suites.withTests().map((suite) => storedSuite(project.repository, run, suite));
  return lacking.filter((file) => !stored.some((each) => each?.run.excludes?.(file)));
}
