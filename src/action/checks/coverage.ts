import { type ApiCall, rootOf } from '../../api/call.ts';
import { coverage as measure } from '../../api/coverage.ts';
import { diff } from '../../api/diff.ts';
import { totalOf } from '../../compare/diff/changed-lines.ts';
import type { ChangedFile, DiffDocument } from '../../compare/diff/document.ts';
import type { CoverageDocument } from '../../output/coverage.ts';
import { changedLinesSentence, describeGap } from '../../output/diff-wording.ts';
import { reportCaveats } from '../../output/provenance.ts';
import { rangesOf } from '../../system/collections.ts';
import { listFiles } from '../../system/git.ts';
import { counted, someOf } from '../../system/wording.ts';
import { causeOf } from './cause.ts';
import type { Change, Check, CheckResult, Remark } from './check.ts';

/** The part of its time that the suite may take. */
const SUITE_SHARE = 0.9;

export const coverage: Check = {
  title: 'Changed-line coverage',
  weight: 5,
  columns: ['Gap'],
  isEnforced: ({ minCoverage }) => minCoverage !== undefined,
  async run(call, change, seconds) {
    // No figure is below 0, so that check fails only where it could not look.
    const compare = (): Promise<DiffDocument> =>
      diff(call, { ref: change.base, within: change.within, minCoverage: 0 });
    const found = await compare();
    const isKnown = totalOf(found.changed_lines) === 0 || found.checks.every(({ passed }) => passed);
    const isTracked = await hasTrackedReport(call, found);
    if (isKnown && !isTracked) return resultOf(found, change);
    let run: CoverageDocument;
    try {
      run = await measure(call, { paths: change.within ? ['.'] : [], timeout: SUITE_SHARE * seconds });
    } catch (error) {
      if (isTracked || found.coverage_observation.sources.length === 0) throw error;
      // The job's own report still speaks for some of the files.
      const partial = resultOf(found, change);
      return { ...partial, gaps: [...partial.gaps, causeOf(error)] };
    }
    run.warnings.forEach((text) => call.reporter.warn(text));
    return resultOf(await compare(), change, run);
  },
};

/** A report that came with the checkout was not made of this change. */
async function hasTrackedReport(call: ApiCall, { coverage_observation: { sources } }: DiffDocument): Promise<boolean> {
  const inside = sources.filter((source) => !source.startsWith('/'));
  return inside.length > 0 && (await listFiles(rootOf(call), '--', ...inside)).length > 0;
}

function resultOf(document: DiffDocument, { minCoverage = 0 }: Change, run?: CoverageDocument): CheckResult {
  const { changed_lines: lines, coverage_observation: seen, checks } = document;
  const total = totalOf(lines);
  const fallsShort = 100 * lines.covered < minCoverage * total;
  const blind = total > 0 ? checks.filter(({ passed }) => !passed) : [];
  const source = !run && total > 0 ? ` Read from \`${seen.sources.join(', ')}\`.` : '';
  return {
    headline: changedLinesSentence(document) + (fallsShort ? ` At least ${minCoverage}% is asked for.` : '') + source,
    fallsShort,
    remarks: document.changed_files.flatMap(remarksOn),
    gaps: [
      ...blind.map(({ detail }) => `${detail}.`),
      ...(blind.length > 0 ? reportCaveats(seen) : []),
      ...(run ? troublesOf(run) : []),
    ],
    advice: lines.uncovered > 0 ? '`heal tests --changed` writes tests for them.' : undefined,
    outputs: { coverage: total > 0 && blind.length === 0 ? Math.floor((1000 * lines.covered) / total) / 10 : null },
  };
}

function troublesOf({ failures }: CoverageDocument): string[] {
  const [first] = failures;
  if (!first) return [];
  const files = someOf([...new Set(failures.map(({ file }) => file || 'the suite'))]);
  const cause = [first.test, first.message].filter(Boolean).join('\n');
  return [`The suite has ${counted(failures.length, 'failure')}, in ${files}, so the figure may be too low.\n${cause}`];
}

function remarksOn(changed: ChangedFile): Remark[] {
  const { file, uncovered_lines: lines, unmeasured, stale } = changed;
  const uncovered = rangesOf(lines).map(([line, endLine]): Remark => {
    const message = line === endLine ? 'No test runs this line' : `No test runs these ${endLine - line + 1} lines`;
    return { file, line, endLine, isFault: true, title: 'Not covered', message, cells: [message] };
  });
  if (unmeasured + stale === 0) return uncovered;
  const message = describeGap({ ...changed, uncovered_lines: [] });
  return [...uncovered, { file, isFault: false, title: 'Not measured', message, cells: [message] }];
}
