import { vet } from '../../api/vet.ts';
import { words } from '../../output/formats/fitting.ts';
import { isWithin } from '../../system/paths.ts';
import { counted } from '../../system/wording.ts';
import type { VetReport } from '../../verify/vet/report.ts';
import type { Check, Remark } from './check.ts';

export const tests: Check = {
  title: 'Weakened tests',
  weight: 1,
  columns: ['Test', 'Verdict', 'Edit'],
  isEnforced: ({ failOn }) => failOn.includes('weakened-tests'),
  async run(call, { base, within }) {
    const document = await vet(call, { base });
    const isOwn = ({ file }: VetReport): boolean => isWithin(within, file);
    const [reports, waived] = [document.reports.filter(isOwn), document.waived.filter(isOwn)];
    const unread = reports.filter(({ rule }) => rule === 'unchecked');
    const weakened = reports.filter(({ verdict }) => verdict === 'reject');
    const doubtful = reports.filter((report) => !weakened.includes(report) && !unread.includes(report));
    const counts = [
      weakened.length > 0
        ? counted(weakened.length, 'edit weakens a test', 'edits weaken tests')
        : `No edit ${unread.length > 0 ? 'that heal could read ' : ''}weakens a test`,
      doubtful.length > 0 && `${doubtful.length} to look at`,
      waived.length > 0 && `${waived.length} waived`,
    ];
    return {
      headline: document.files === 0 ? 'No test has changed.' : `${counts.filter(Boolean).join(', ')}.`,
      fallsShort: weakened.length > 0,
      remarks: [
        ...weakened.map((report) => remarkOn(report, 'Weakened')),
        ...doubtful.map((report) => remarkOn(report, 'Changed')),
        // Whoever wrote the change also wrote the waiver, so the reviewer is shown it.
        ...waived.map((report) => remarkOn(report, 'Waived')),
      ],
      gaps: unread.map(({ file, line, report }) => `${file}:${line}: ${report}`),
      advice:
        weakened.length + unread.length > 0
          ? 'If an edit is meant, say why in a comment above its test: `heal:keep reason="…"`'
          : undefined,
      outputs: { 'weakened-tests': weakened.length },
    };
  },
};

function remarkOn({ file, line, rule, test, report }: VetReport, verdict: 'Weakened' | 'Changed' | 'Waived'): Remark {
  return {
    file,
    // A removed test's line is one of the base.
    line: rule === 'test_removed' ? undefined : line,
    isFault: verdict === 'Weakened',
    title: verdict === 'Waived' ? 'Waived edit to a test' : `${verdict} test`,
    message: test === undefined ? report : `${test}\n${report}`,
    cells: [words(test ?? ''), verdict, words(report)],
  };
}
