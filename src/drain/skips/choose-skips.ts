// Which `skip_ratio` findings a drain takes: those that the user named, and queued ones while places are free.
import type { Finding } from '../../findings/finding.ts';
import type { Scope } from '../../targets/scope.ts';
import { type Target, unranked } from '../../targets/target.ts';
import type { Baseline } from '../baseline/baseline.ts';
import { type SuiteContext, note } from '../context.ts';
import { type DrainTask, newTask, uncollected } from '../task.ts';
import { skipFindings } from './skip-findings.ts';

interface Room {
  scopes: Scope[];
  /** How many of `--top`'s places no function took. */
  free: number;
  /** The targets that were asked for and left such a place. */
  vacant: string[];
  isOurs(target: Target): boolean;
}

export function chooseSkips(context: SuiteContext, baseline: Baseline, room: Room): DrainTask[] {
  const { named, queued } = skipFindings(context, baseline.snapshot, room.scopes);
  const free = Math.max(0, room.free);
  if (queued[free])
    note(context, `There is also a finding about skipped tests: \`heal tests ${queued[free].id}\` tries them.`);
  return [...named, ...queued.slice(0, free)].flatMap((finding) => {
    const target = targetOf(finding, baseline);
    const suite = context.suites.suiteOf(target.file);
    if (!suite || !room.isOurs(target)) return [];
    return {
      ...newTask(target, suite, true),
      finding: finding.id,
      standInFor: queued.includes(finding) ? room.vacant.shift() : undefined,
      stop: baseline.runs.has(suite) ? undefined : uncollected(target.file),
    };
  });
}

function targetOf({ location: { file }, summary }: Finding, { snapshot }: Baseline): Target {
  const lines: Target['lines'] = [1, snapshot.fileAt(file)?.lineCount ?? 1];
  const commits = snapshot.history.byPath.get(file)?.length ?? 0;
  return { ...unranked(file, null, lines, file, { signal: 'skipped', text: summary }), commits };
}
