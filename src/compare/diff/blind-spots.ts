// What a check of `heal diff` could not look at. Each answer is the cause with its mend.
import type { Project } from '../../config/project.ts';
import { type IndexedFile, type Snapshot, isStale } from '../../indexer/snapshot.ts';
import { languageOf } from '../../languages/table.ts';
import { fetchOfAll } from '../../system/git.ts';
import { someOf } from '../../system/wording.ts';
import type { DiffDocument } from './document.ts';
import type { LeftOut } from './left-out.ts';
import type { Sides } from './sides.ts';

export type BlindSpots = Record<'new' | 'regressed' | 'coverage', string | undefined>;

const NO_REPORT = 'there is no usable coverage report; `heal coverage` makes one';
const NO_BASE = 'the base is unmeasured, so a loss of coverage cannot show; `--base-coverage` takes its report';

export async function blindSpotsOf(
  project: Project,
  { base, today, patches }: Sides,
  diff: Omit<DiffDocument, 'checks'>,
  leftOut: LeftOut,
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
  const expected = new Set(seen.unmeasured_files.filter((file) => !leftOut.isExcluded(file)));
  const lacking = diff.changed_files.flatMap(({ file, unmeasured }) =>
    unmeasured > 0 && (expected.has(file) || today.fileAt(file)?.coverage) ? file : [],
  );
  const unseen = (files: string[]): string | undefined => {
    const wanted = new Set(files);
    const isWanted = (file: string): boolean => wanted.has(file);
    return seen.sources.length === 0 ? NO_REPORT : causeFor(stale.filter(isWanted), lacking.filter(isWanted), leftOut);
  };
  const isCodeChanged = base.files.some(
    ({ path, role, contentId }) => /^(source|test)$/.test(role) && today.fileAt(path)?.contentId !== contentId,
  );
  const lossUnseen = unseen(stale) ?? (diff.base_coverage ? undefined : NO_BASE);
  const unread = await unparsedAmong(today, edited);
  return {
    new: unread ?? (seen.enabled && added.length > 0 ? unseen(added) : undefined),
    regressed: unread ?? (seen.enabled && isCodeChanged ? lossUnseen : undefined),
    coverage: unseen([...written, ...stale]),
  };
}

async function unparsedAmong(today: Snapshot, files: IndexedFile[]): Promise<string | undefined> {
  for (const { path, limit } of files) {
    if (limit === undefined || !languageOf(path) || (await today.outlineOf(path))) continue;
    return `${path} was not parsed: ${limit}; split it, or list it in git.exclude_paths`;
  }
  return undefined;
}

function causeFor(stale: string[], lacking: string[], leftOut: LeftOut): string | undefined {
  if (stale.length > 0) return `${someOf(stale)} changed after the report; \`heal coverage\` measures again`;
  if (lacking[0] === undefined) return undefined;
  const reasons = new Set(leftOut.unbuiltIn(lacking[0]).map(({ reason }) => reason));
  if (reasons.size > 0) return `code in ${lacking[0]} was not built: ${[...reasons].join('; ')}`;
  return `no report has ${someOf(lacking)}; run \`heal coverage\`, or list what needs no test in git.exclude_paths`;
}
