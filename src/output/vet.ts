import { counted } from '../system/wording.ts';
import type { VetReport, VetResult } from '../verify/vet/report.ts';
import { type Palette, printable } from './terminal.ts';

/**
 * What `heal vet --json` prints.
 * @document vet
 */
export interface VetDocument extends VetResult {
  version: 1;
  /** The reports that a `heal:keep` comment waived. */
  waived: VetReport[];
  /** With `--base`: the commit that the working tree was compared with. */
  base?: string;
  /** How many changed files were judged. */
  files: number;
}

export function renderVet({ verdict, reports, waived, base, files }: VetDocument, palette: Palette): string {
  const paint = { accept: palette.green, reject: palette.red, needs_human: palette.yellow };
  const lines = reports.flatMap(({ file, line, test, report, verdict }) => [
    `${palette.bold(printable(`${file}:${line}`))}${test === undefined ? '' : palette.dim(`  ${printable(test)}`)}`,
    `  ${verdict === 'reject' ? `${paint.reject('reject')}: ` : ''}${printable(report)}`,
  ]);
  const rejected = reports.filter((report) => report.verdict === 'reject').length;
  const summary = [
    paint[verdict](verdict.replace('_', ' a ')),
    rejected > 0 && `${rejected} rejected`,
    reports.length > rejected && `${reports.length - rejected} to look at`,
    waived.length > 0 && `${waived.length} waived`,
    base !== undefined && `${counted(files, 'test file')} changed since ${base.slice(0, 7)}`,
  ];
  const hint =
    base !== undefined && rejected > 0 ? ['If a change is intended, say why above its test: heal:keep reason="…"'] : [];
  if (base !== undefined && reports.some(({ rule }) => rule === 'unchecked'))
    hint.push('An unchecked change does not pass. Once a person has read it, say so in the file: heal:keep reason="…"');
  return [...lines, ...(lines.length > 0 ? [''] : []), summary.filter(Boolean).join(' · '), ...hint].join('\n');
}
