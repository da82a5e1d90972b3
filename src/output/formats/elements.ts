// The report of mutation-testing-elements, which Stryker's viewers and dashboard read.
import { languageNameOf } from '../../languages/table.ts';
import type { MutantStatus, Position } from '../../store/mutation.ts';
import { groupBy } from '../../system/collections.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import { maskedData } from '../../system/masking.ts';
import { packageVersion } from '../../system/paths.ts';
import type { MutantEntry } from '../../verify/mutation/document.ts';

const STATUSES: Record<MutantStatus, string> = {
  killed: 'Killed',
  survived: 'Survived',
  not_covered: 'NoCoverage',
  timeout: 'Timeout',
  unviable: 'CompileError',
  not_run: 'Pending',
};

export function elementsReport(mutants: MutantEntry[], root: string): string {
  const placeOf = ([line, column]: Position): object => ({ line, column });
  const files = [...groupBy(mutants, ({ file }) => file)].map(([file, own]) => [
    file,
    {
      language: languageNameOf(file),
      source: readTextOrEmpty(root, file),
      mutants: own.map(({ id, kind, change, replacement, from, to, status, killed_by }) => ({
        id,
        mutatorName: kind,
        description: change,
        replacement,
        location: { start: placeOf(from), end: placeOf(to) },
        status: STATUSES[status],
        statusReason: killed_by ? [killed_by.file, killed_by.name].filter(Boolean).join(' > ') : undefined,
      })),
    },
  ]);
  const framework = { name: 'heal', version: packageVersion() };
  const report = { schemaVersion: '2', thresholds: { high: 80, low: 60 }, framework, files: Object.fromEntries(files) };
  return `${JSON.stringify(maskedData(report))}\n`;
}
