// What the reader must know before trusting the numbers, each with its mend.
import type { CoverageObservation } from '../indexer/observation.ts';
import type { Provenance } from '../indexer/provenance.ts';
import { counted, someOf } from '../system/wording.ts';
import { describeBrokenRun } from './broken-run.ts';
import { printable } from './terminal.ts';

export function caveats({ history, head_sha, coverage_observation: seen, limits }: Provenance): string[] {
  const fileLimits = limits.filter(({ file }) => file !== '.');
  const [firstLimit] = fileLimits;
  return [
    head_sha === null && 'There are no commits yet, so nothing is known about change.',
    history.shallow && 'This clone is shallow, so commit counts may be low. `git fetch --unshallow` fixes that.',
    ...limits.filter(({ file }) => file === '.').map(({ reason }) => `History: ${reason}.`),
    ...(seen.enabled ? coverageCaveats(seen) : []),
    firstLimit &&
      `${firstLimit.file} is not analysed in full: ${firstLimit.reason}.${more(fileLimits.length - 1, 'file')}`,
  ].flatMap((line) => (line ? [printable(line)] : []));
}

function more(count: number, noun: string): string {
  return count > 0 ? ` \`heal metrics\` lists ${counted(count, `more such ${noun}`)}.` : '';
}

function coverageCaveats(seen: CoverageObservation): (string | false)[] {
  const { stale_files: stale, unmeasured_files: unmeasured } = seen;
  return [
    ...reportCaveats(seen),
    stale.length > 0 && `Stale: ${someOf(stale)} changed after the report. \`heal coverage\` measures again.`,
    seen.sources.length > 0 &&
      unmeasured.length > 0 &&
      `Unmeasured: no report covers ${someOf(unmeasured)}.${unmeasured.length > 1 ? ' `heal metrics` lists them.' : ''}`,
  ];
}

/** What is wrong with the reports themselves. */
export function reportCaveats(seen: CoverageObservation): string[] {
  const broken = seen.broken_runs.map(describeBrokenRun);
  if (seen.state === 'missing' && broken.length === 0)
    return ['No coverage report, so no gap can be seen yet. `heal coverage` makes one.'];
  return [
    ...broken,
    ...seen.read_errors.map(
      ({ source, reason }) =>
        `${source} is not used: ${reason.replace(/\.$/, '')}. \`heal coverage\` makes a new report.`,
    ),
    ...seen.mostly_unmatched_sources.map(
      (source) =>
        `Most paths in ${source} match no tracked file (${seen.unmatched_paths[0]}). Is it from another project, or of built files?`,
    ),
  ];
}

export function describeSources(sources: string[]): string {
  return sources.length === 1 ? printable(sources.join()) : counted(sources.length, 'report');
}
