// vitest and jest see only their own workers. V8's counts from the processes and threads that tests start are added to
// the statements and branches that the runner found, so its report keeps its lines.
import fs from 'node:fs';
import path from 'node:path';
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { groupBy } from '../../system/collections.ts';
import { readJson } from '../../system/files.ts';
import { isWithin } from '../../system/paths.ts';
import { readCoverage } from '../reports.ts';
import type { Job, JobResult } from '../runner.ts';
import { repoPathIn } from '../tree.ts';
import { excludedBy, settingsIn } from './coverage-settings.ts';
import { coverageOf, isTaken, ranIn } from './probes.ts';
import { type CountedFile, countedFiles, dumpsOf } from './v8-coverage.ts';
import { lineStarts } from './v8-dump.ts';

interface Place {
  start: { line?: number; column?: number | null };
}

interface IstanbulFile {
  statementMap: Record<string, Place>;
  s: Record<string, number>;
  branchMap: Record<string, { type: string; loc: Place; locations: Place[] }>;
  b: Record<string, number[]>;
}

/** The result with its coverage, from the Istanbul report that the runner wrote and from the dumps. */
export async function withChildren(job: Job, result: JobResult): Promise<JobResult> {
  if (!job.request.coverage) return result;
  const report = path.join(job.workFolder, 'coverage', 'coverage-final.json');
  const settings = settingsIn(result.events);
  const excludes = excludedBy(job, ...settings);
  const hints = settings[0]?.hints ?? 'any';
  const others = new Map<string, FileCoverage>();
  if (fs.existsSync(report) && fs.existsSync(dumpsOf(job))) {
    const data = readJson<Record<string, IstanbulFile>>(report);
    const reported = new Map(Object.entries(data).map(([file, entry]) => [repoPathIn(job.tree, file), entry]));
    // Another package's files are counted as its own runner counts them.
    const isWanted = (file: string): boolean =>
      reported.has(file) || (isWithin(job.suite.folder, file) && !excludes(file));
    let isChanged = false;
    for await (const counted of countedFiles(job, hints, isWanted)) {
      const entry = reported.get(counted.file);
      if (entry) addCounts(entry, counted);
      else others.set(counted.file, coverageOf(counted.probes, counted.counters));
      isChanged ||= entry !== undefined;
    }
    if (isChanged) fs.writeFileSync(report, JSON.stringify(data));
  }
  const own = await readCoverage(job, report);
  return { ...result, excludes, hints, coverage: own && new Map([...others, ...own]) };
}

function addCounts(entry: IstanbulFile, counted: CountedFile): void {
  const lines = counted.text.split('\n');
  const starts = lineStarts(lines.map(({ length }) => length));
  const ran = ranIn(counted.probes.root, counted.counters);
  const ranAt = ({ start: { line = 0, column } }: Place): boolean => {
    const code = lines[line - 1]?.slice(column ?? 0);
    return code !== undefined && ran((starts[line - 1] ?? 0) + (column ?? 0) + Math.max(0, code.search(/\S/)));
  };
  const { hitLines, missedLines } = coverageOf(counted.probes, counted.counters);
  const [hit, missed] = [new Set(hitLines), new Set(missedLines)];
  // Some tools count every line. One such as `} else {` ran if either of its ends did.
  const ranOnLine = (place: Place, line: number): boolean =>
    ranAt(place) ||
    (/^\s*\}/.test(lines[line - 1] ?? '') &&
      ranAt({ start: { line, column: (lines[line - 1] ?? '').trimEnd().length - 1 } }));
  for (const [id, place] of Object.entries(entry.statementMap)) {
    const { line = 0 } = place.start;
    if (hit.has(line) || (!missed.has(line) && ranOnLine(place, line))) entry.s[id] ||= 1;
  }
  addBranches(entry, counted, ranAt);
}

/** Istanbul gives the arms of an `if` no places of their own, so those are paired with ours in each line's order. */
function addBranches({ branchMap, b }: IstanbulFile, counted: CountedFile, ranAt: (place: Place) => boolean): void {
  const ifs = groupBy(
    counted.probes.branches.filter(({ isIf }) => isIf),
    ({ line }) => line,
  );
  for (const [id, { type, loc, locations }] of Object.entries(branchMap)) {
    const taken =
      type === 'if'
        ? ifs
            .get(loc.start.line ?? 0)
            ?.shift()
            ?.arms.map((arm) => isTaken(arm, counted.counters))
        : locations.map(ranAt);
    const counts = b[id] ?? [];
    if (taken?.length === counts.length) b[id] = counts.map((count, at) => (taken[at] ? Math.max(count, 1) : count));
  }
}
