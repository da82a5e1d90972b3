// The past fixes of a scope: found, undone, judged, and stored for the ranking.
import { type FixCommit, type UndoneFix, Undoer, fixCommits } from '../../history/undo/past-fixes.ts';
import type { FunctionOutline } from '../../languages/outline.ts';
import { type UnnoticedIn, readUnnoticed, writeUnnoticed } from '../../store/unnoticed.ts';
import { groupBy } from '../../system/collections.ts';
import { splitLines } from '../../system/files.ts';
import type { RiskyFile } from '../../targets/by-risk.ts';
import { textOfFunction } from '../../targets/grounds.ts';
import { targetName } from '../../targets/target.ts';
import type { FixEntry } from './document.ts';
import { type FixResult, judgeFixes } from './fixes.ts';
import type { Survey, WorkshopOpener } from './workshop.ts';

/** Up to this many files, each is followed through its own history. */
const FEW_FILES = 20;

export interface FixRequest {
  files: RiskyFile[];
  /** Nothing narrows the scope, so a fix that is gone belongs to it too. */
  isWhole: boolean;
  /** Of the newest fixes. */
  most: number;
  isWanted?: (commit: string) => boolean;
  refresh?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

export function undoerFor({ project, snapshot }: Pick<Survey, 'project' | 'snapshot'>): Undoer {
  return new Undoer(
    project.repository.root,
    snapshot.files.flatMap(({ role, path }) => (role === 'source' ? path : [])),
  );
}

export async function surveyFixes(
  survey: Survey,
  request: FixRequest,
  inWorkshop: WorkshopOpener,
): Promise<FixEntry[]> {
  survey.step('Locating past fixes in the current code');
  const fixes = await fixesOf(survey, request);
  const results = await judgeFixes(survey, fixes, inWorkshop, request.refresh);
  await store(survey, results);
  return fixes.map((fix) => {
    const { status = 'not_run', killer } = results.get(fix) ?? {};
    const files = status === 'gone' ? [] : fix.files;
    const [first] = files;
    const line =
      first && ([...first.functions.values()][0] ?? first.text.slice(0, first.edits[0]?.start).split('\n').length);
    return {
      commit: fix.commit,
      subject: fix.subject,
      functions: files.flatMap(({ file, functions }) =>
        [...functions.keys()].map((symbol) => targetName(file, symbol)),
      ),
      location: first && line ? { file: first.file, line } : null,
      status,
      guarded_by: (status === 'guarded' && killer) || null,
    };
  });
}

async function fixesOf(survey: Survey, { files, isWhole, most, isWanted, signal }: FixRequest): Promise<UndoneFix[]> {
  const { project, snapshot, detail, note } = survey;
  if (!snapshot.history.head) return [];
  if (snapshot.history.shallow)
    note('This clone is shallow, so it lacks the older fixes. `git fetch --unshallow` brings them.');
  const wanted = new Map(files.map(({ file, risks }) => [file.path, risks]));
  const isInScope = ({ files: undone, paths }: UndoneFix): boolean =>
    undone.length === 0
      ? isWhole || paths.some((path) => wanted.get(path)?.has(null))
      : undone.some(({ file, functions }) =>
          [null, ...functions.keys()].some((symbol) => wanted.get(file)?.has(symbol)),
        );
  const commits = await commitsOf(
    project.repository.root,
    isWhole || files.length > FEW_FILES ? undefined : [...wanted.keys()],
  );
  const undoer = undoerFor(survey);
  const fixes: UndoneFix[] = [];
  for (const [at, commit] of commits.entries()) {
    if (fixes.length >= most || signal?.aborted) {
      if (most > 0 && isWhole)
        note(`The newest ${fixes.length} fixes are listed. ${commits.length - at} older ones were not looked at.`);
      break;
    }
    detail(commit.commit.slice(0, 7));
    const fix = (isWanted?.(commit.commit) ?? true) && (await undoer.undo(commit));
    if (fix && isInScope(fix)) fixes.push(fix);
  }
  return fixes;
}

async function commitsOf(root: string, files: string[] | undefined): Promise<FixCommit[]> {
  if (files?.length === 1) return fixCommits(root, files[0]);
  const own = new Set(
    (await Promise.all((files ?? []).map((file) => fixCommits(root, file)))).flat().map(({ commit }) => commit),
  );
  return (await fixCommits(root)).filter(({ commit }) => !files || own.has(commit));
}

async function store(
  { project: { repository }, snapshot, tests }: Survey,
  results: Map<UndoneFix, FixResult>,
): Promise<void> {
  const judged = new Set([...results.keys()].map(({ commit }) => commit));
  const stored = readUnnoticed(repository, 'fixes');
  for (const [file, functions] of stored) {
    const kept = functions.filter(({ faults }) => !faults.some(({ commit }) => judged.has(commit)));
    stored.set(file, snapshot.fileAt(file) ? kept : []);
  }
  const parts = [...results].flatMap(([fix, result]) =>
    result.status === 'unguarded' ? fix.files.map((part) => ({ ...part, fix, result })) : [],
  );
  for (const [file, own] of groupBy(parts, (part) => part.file)) {
    const outlines: readonly FunctionOutline[] = (await snapshot.outlineOf(file))?.functions ?? [];
    const found = own.flatMap(({ text, functions, fix: { commit, subject }, result }) =>
      [...functions].map(([symbol, line]): UnnoticedIn<'fixes'> => {
        const reaching = result.tests ?? snapshot.testsUsing(file);
        const grounds = tests.groundsOf(file, symbol, textOfFunction(splitLines(text), outlines, symbol), reaching);
        const offset = line - (outlines.find((each) => each.symbol === symbol)?.start ?? line);
        return { symbol, tests: reaching, grounds, faults: [{ commit, subject, offset }] };
      }),
    );
    stored.set(file, [...(stored.get(file) ?? []), ...found]);
  }
  writeUnnoticed(repository, 'fixes', stored);
}
