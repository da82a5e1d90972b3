import { counted } from '../system/wording.ts';
import { alignRows } from './table.ts';
import { type Palette, printable } from './terminal.ts';

export interface Check {
  /** What was looked at, such as `history` or `hook`. Several checks may share a name. */
  name: string;
  /** A `problem` makes a number wrong or keeps something from working; a `note` is worth a look. */
  status: 'ok' | 'note' | 'problem';
  detail: string;
  /** The command that mends it, or else what to do. Null when there is nothing to mend. */
  mend: string | null;
}

/**
 * What `heal doctor --json` prints.
 * @document doctor
 */
export interface DoctorDocument {
  version: 1;
  /** Whether no check found a problem. */
  healthy: boolean;
  checks: Check[];
}

export function renderDoctor({ checks }: DoctorDocument, palette: Palette): string {
  const marks = { ok: palette.green('✓'), note: palette.yellow('!'), problem: palette.red('✗') };
  const rows = checks.flatMap(({ name, status, detail, mend }) => [
    { mark: marks[status], cells: [name, printable(detail)] },
    ...(mend === null ? [] : [{ mark: ' ', cells: ['', `→ ${printable(mend)}`] }]),
  ]);
  const lines = alignRows(rows.map(({ cells }) => cells)).map((line, at) => `${rows[at]?.mark} ${line}`);
  const problems = checks.filter(({ status }) => status === 'problem').length;
  return [...lines, '', problems === 0 ? 'heal is ready.' : `${counted(problems, 'problem')} to fix.`].join('\n');
}
