// The coverage findings that a commit opened or closed. Only a report that was made with its work in place can tell.
import path from 'node:path';
import type { Project } from '../config/project.ts';
import type { Ledger } from '../findings/ledger.ts';
import type { Shift } from '../findings/shifts.ts';
import type { QuickSnapshot } from '../indexer/snapshot.ts';
import { statIfPresent } from '../system/files.ts';
import { openLedger } from './ledger-cache.ts';

/** Compares `ledger` with the stored one, so it comes before that is replaced. */
export function coverageShifts(
  { repository }: Project,
  snapshot: QuickSnapshot,
  ledger: Ledger,
  changed: string[],
): Shift[] {
  const stored = openLedger(repository);
  const code = changed
    .flatMap((file) => snapshot.fileAt(file) ?? [])
    .filter(({ role }) => role === 'source' || role === 'test');
  if (!stored || stored.reports.signature === snapshot.reports.signature || code.length === 0) return [];
  const timeOf = (file: { path: string }): number =>
    statIfPresent(path.resolve(repository.root, file.path))?.mtimeMs ?? 0;
  const measuredAt = Math.max(...snapshot.reports.found.map(timeOf));
  if (code.some((file) => timeOf(file) > measuredAt)) return [];

  const earlier = stored.readCoverage();
  const alarming = new Set(ledger.alarming);
  const changesTests = code.some(({ role }) => role === 'test');
  const shifts = snapshot.files.flatMap((file, position) => {
    const [before, is = 100, isWorse] = [earlier.get(file.path), ledger.covered[position], alarming.has(position)];
    if (!before || !file.coverage || file.aside || before.isAlarming === isWorse || before.covered === is) return [];
    // A run of a few tests leaves a report in which every other file looks worse.
    const isItsDoing = code.includes(file) || (changesTests && !isWorse);
    if (!isItsDoing || is < before.covered !== isWorse) return [];
    return [{ metric: 'coverage_pct' as const, isWorse, file: file.path, was: before.covered, is }];
  });
  return shifts.sort((a, b) => Math.abs(b.is - b.was) - Math.abs(a.is - a.was));
}
