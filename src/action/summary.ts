// The job summary. It is small enough to be posted as a comment too.
import { clipped, code, fitted, tableOf } from '../output/formats/fitting.ts';
import { printableBlock } from '../output/terminal.ts';
import { bullets, codeBlock, prose, section, table } from '../system/markdown.ts';
import { counted } from '../system/wording.ts';
import { annotationsOf } from './annotations.ts';
import type { Remark } from './checks/check.ts';
import type { Verdict } from './review.ts';

const MOST_ROWS = 50;
const MOST_CAUSES = 10;
const LONGEST_OUTPUT = 1500;

export interface Setting {
  base: string;
  within: string;
  /** The address under which the checked-out files can be read. */
  filesUrl: string | undefined;
  warnings: string[];
}

export function summaryOf(verdicts: Verdict[], setting: Setting): string {
  const { base, within, warnings } = setting;
  const { left } = annotationsOf(verdicts);
  const notes = [
    ...warnings,
    ...(left > 0 ? [`GitHub shows ten annotations of each level, which leaves out ${left} here.`] : []),
  ];
  const rows = verdicts.map((verdict) => [verdict.check.title, statusOf(verdict), sentence(verdict.headline)]);
  return fitted(MOST_ROWS, (most) => [
    `## heal: ${outcomeOf(verdicts)}`,
    `Changes since ${code(base.slice(0, 7))}${within && ` in ${code(within)}`}.`,
    table([['Check', 'Result', 'Details'], ...rows]),
    ...verdicts.flatMap((verdict) => detailsOf(verdict, setting, most)),
    ...section('### Keep in mind', listOf(notes, most)),
  ]);
}

export function outcomeOf(verdicts: Verdict[]): string {
  const count = (isSo: (verdict: Verdict) => boolean): number => verdicts.filter(isSo).length;
  const [failed, incomplete] = [count(({ fails }) => fails), count(({ gaps }) => gaps.length > 0)];
  if (failed > 0) return `${counted(failed, 'check')} failed`;
  if (incomplete > 0) return `${counted(incomplete, 'check is', 'checks are')} incomplete`;
  return count(({ remarks }) => remarks.length > 0) > 0 ? 'passed, with remarks' : 'passed';
}

function statusOf({ fails, gaps, remarks, limits = [] }: Verdict): string {
  if (fails) return gaps.length > 0 ? '❌ Failed, incomplete' : '❌ Failed';
  if (gaps.length > 0) return '⚠️ Incomplete';
  if (remarks.some(({ isFault }) => isFault)) return `⚠️ ${remarks.length} to look at`;
  if (remarks.length > 0) return `ℹ️ ${remarks.length} to look at`;
  return limits.length > 0 ? 'ℹ️ Not all checked' : '✅ Nothing found';
}

function detailsOf({ check, gaps, remarks, limits = [], advice }: Verdict, setting: Setting, most: number): string[] {
  return section(
    `### ${check.title}`,
    ...gaps.slice(0, Math.min(Math.max(most, 1), MOST_CAUSES)).map(describeGap),
    gaps.length > MOST_CAUSES ? `And ${gaps.length - MOST_CAUSES} more.` : '',
    tableOf(['Where', ...check.columns], remarks, most, (remark) => [placeOf(remark, setting), ...remark.cells]),
    advice ? sentence(advice) : '',
    ...section('Not checked:', listOf(limits, most)),
  );
}

/** What follows the first line is a program's own output. */
function describeGap(gap: string): string {
  const [first = '', ...rest] = gap.split('\n');
  const output = printableBlock(rest.join('\n')).slice(0, LONGEST_OUTPUT);
  return `**Incomplete:** ${sentence(first)}${output.trim() && `\n\n${codeBlock(output)}`}`;
}

function placeOf({ file, line, endLine = line }: Remark, { filesUrl }: Setting): string {
  const lines = [...new Set([line, endLine])].filter((each) => each !== undefined);
  const place = code([file, lines.join('-')].filter(Boolean).join(':'));
  if (!filesUrl) return place;
  const inUrl = file.split('/').map(encodeURIComponent).join('/').replaceAll('(', '%28').replaceAll(')', '%29');
  return `[${place}](${filesUrl}/${inUrl}${line ? `#L${lines.join('-L')}` : ''})`;
}

function listOf(texts: string[], most: number): string {
  const more = texts.length > most ? [`And ${texts.length - most} more.`] : [];
  return bullets([...texts.slice(0, most).map(sentence), ...more]);
}

function sentence(text: string): string {
  return prose(clipped(text));
}
