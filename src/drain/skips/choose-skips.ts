// Which `skip_ratio` findings a drain takes: those that the user named, and queued ones while places are free.
import type { Finding } from '../../findings/finding.ts';
import type { Suites } from '../../runners/suites.ts';
import type { Scope } from '../../targets/scope.ts';
import type { Target } from '../../targets/target.ts';
import { type Assignment, conclude, reportFor } from '../assignment.ts';
import { type Session, note } from '../context.ts';
import type { Baseline } from '../baseline/baseline.ts';
import { skipFindings } from './skip-findings.ts';

interface Room {
  scopes: Scope[];
  /** How many of `--top`'s places no function took. */
  free: number;
  /** The targets that were asked for and left such a place. */
  vacant: string[];
  isOurs(target: Target): boolean;
}

export function chooseSkips(session: Session, suites: Suites, baseline: Baseline, room: Room): Assignment[] {
  const { named, queued } = skipFindings(session, baseline.snapshot, room.scopes);
  const free = Math.max(0, room.free);
  if (queued[free]) note(session, `Skipped tests are in the queue too: \`heal tests ${queued[free].id}\` tries them.`);
  return [...named, ...queued.slice(0, free)].flatMap((finding) => {
    const target = targetOf(finding, baseline);
    const suite = suites.suiteOf(target.file);
    if (!suite || !room.isOurs(target)) return [];
    const report = reportFor(target, suite);
    if (queued.includes(finding)) report.stand_in_for = room.vacant.shift();
    if (!baseline.runs.has(suite)) conclude(report, 'no_runner', `No suite that ran would collect ${target.file}.`);
    return { target, suite, named: true, report, paths: new Set(), failing: [], finding: finding.id };
  });
}

function targetOf({ location: { file }, summary }: Finding, { snapshot }: Baseline): Target {
  return {
    target: file,
    file,
    symbol: null,
    rank: null,
    lines: [1, snapshot.fileAt(file)?.lineCount ?? 1],
    score: 0,
    commits: snapshot.history.byPath.get(file)?.length ?? 0,
    uncovered_lines: [],
    uncovered_branch_lines: [],
    stale: false,
    test_file: file,
    why: [{ signal: 'skipped', text: summary }],
  };
}
