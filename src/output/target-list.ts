import type { ForecastTarget } from '../synthesis/forecast.ts';
import { counted, shellWord } from '../system/wording.ts';
import type { TargetJson } from '../targets/target.ts';
import { type Palette, printable } from './terminal.ts';

/** Only `heal targets` reads the code for a forecast. */
type Listed = TargetJson & Partial<ForecastTarget>;

/** Numbered, each with its reasons. */
export function renderTargetList(targets: Listed[], palette: Palette, mostReasons = Infinity): string[] {
  const width = String(targets.length).length;
  return targets.flatMap((target, position) => [
    ...(position > 0 && mostReasons === Infinity ? [''] : []),
    `${String(position + 1).padStart(width)}. ${headline(target, palette)}`,
    ...target.why.slice(0, mostReasons).map(({ text }) => `${' '.repeat(width + 2)}${printable(text)}`),
    ...forecastLines(target).map((text) => `${' '.repeat(width + 2)}${palette.dim(text)}`),
  ]);
}

export function forecastLines({ builtin }: Listed): string[] {
  if (!builtin) return [];
  return [
    builtin.likely ? 'Built-in generator: likely to reach it' : `Built-in generator: unlikely, since ${builtin.reason}`,
  ];
}

export function headline(target: TargetJson, palette: Palette): string {
  const { lines, uncovered_lines: missed, uncovered_branch_lines: branching } = target;
  const partly = branching.filter((line) => !missed.includes(line)).length;
  const facts = [
    target.label && printable(target.label),
    lines[0] === lines[1] ? `line ${lines[0]}` : `lines ${lines.join('-')}`,
    missed.length > 0 && `${missed.length} never run`,
    partly > 0 && `${missed.length > 0 ? partly : counted(partly, 'line')} partly run`,
    target.stale && 'stale',
  ];
  return `${palette.bold(printable(target.target))}  ${palette.dim(facts.filter(Boolean).join(' · '))}`;
}

export function commandFor(command: 'tests' | 'targets', { target }: Pick<TargetJson, 'target'>): string {
  return printable(`heal ${command} ${shellWord(target.startsWith('-') ? `./${target}` : target)}`);
}
