// The verdicts of --fail-on and --min-coverage. An accepted finding fails nothing.
import { counted } from '../../system/wording.ts';
import type { BlindSpots } from './blind-spots.ts';
import { totalOf } from './changed-lines.ts';
import type { DiffCheck, DiffDocument, DiffEntry } from './document.ts';

export const FAILURE_KINDS = ['new', 'regressed'] as const;

export interface CheckOptions {
  failOn?: (typeof FAILURE_KINDS)[number][];
  minCoverage?: number;
}

type Comparison = Omit<DiffDocument, 'checks'>;
type Verdict = Omit<DiffCheck, 'check'>;

export function checksOf(diff: Comparison, blind: BlindSpots, { failOn = [], minCoverage }: CheckOptions): DiffCheck[] {
  const judges = { new: judgeNew, regressed: judgeRegressed };
  const checks = failOn.map((kind) => checkOf(`--fail-on ${kind}`, judges[kind](diff), blind[kind]));
  if (minCoverage === undefined) return checks;
  return [...checks, checkOf(`--min-coverage ${minCoverage}`, judgeCoverage(diff, minCoverage), blind.coverage)];
}

/** A check that could not look does not pass. */
function checkOf(check: string, { passed, detail }: Verdict, unseen: string | undefined): DiffCheck {
  if (unseen === undefined) return { check, passed, detail };
  return { check, passed: false, detail: `${detail}, ${passed ? 'but' : 'and'} ${unseen}` };
}

/** No later commit to a branch could undo that two sources changed together. */
function countOpen(entries: DiffEntry[]): number {
  return entries.filter(({ accepted, metric }) => !accepted && metric !== 'change_coupling').length;
}

function judgeNew({ new_findings: entries }: Comparison): Verdict {
  return { passed: countOpen(entries) === 0, detail: counted(countOpen(entries), 'new finding') };
}

/** A fully covered file that loses its tests has a new finding, and one that is left out of the report has none. */
function judgeRegressed({ regressed, new_findings, left_measured_set }: Comparison): Verdict {
  const worse = countOpen([...regressed, ...new_findings.filter(({ lost_lines }) => lost_lines.length > 0)]);
  const dropped = left_measured_set.filter(({ reason }) => reason === 'unmeasured').length;
  const detail = [counted(worse, 'regression'), dropped > 0 && `${counted(dropped, 'file')} no longer measured`];
  return { passed: worse + dropped === 0, detail: detail.filter(Boolean).join(', ') };
}

function judgeCoverage({ changed_lines: lines }: Comparison, least: number): Verdict {
  const total = totalOf(lines);
  if (total === 0) return { passed: true, detail: 'no source line changed' };
  const detail = `${lines.covered} of ${counted(total, 'changed line')} covered`;
  return { passed: 100 * lines.covered >= least * total, detail };
}
