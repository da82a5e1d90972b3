import path from 'node:path';
import { createPatch } from 'diff';
import type { Brief } from '../../generators/brief.ts';
import { anglesFor, rulesFor, settingFor } from '../../generators/guidance.ts';
import { LEAD_IN, NO_CODE } from '../../languages/lexical.ts';
import { RUNNERS } from '../../runners/runners.ts';
import { readTextOrEmpty, splitLines, statIfPresent } from '../../system/files.ts';
import { type Target, gapsOfKind, linesOf } from '../../targets/target.ts';
import type { Attempt } from '../attempt.ts';
import { callersOf } from './callers.ts';
import { driftOf } from './drift.ts';
import { sampleFor } from './sample.ts';

/** A longer target is shown around its gaps only. */
const LONGEST_WHOLE = 150;
const CONTEXT_LINES = 6;
/** With more gaps than fit in this, the first are shown. */
const LONGEST_SHOWN = 250;
const MOST_SURVIVORS = 15;

export async function briefFor(attempt: Attempt, action: Brief['action']): Promise<Brief> {
  const { baseline, bench, batch } = attempt;
  const [{ target, suite, tier, specification = null }, ...others] = batch;
  const { root } = bench.scratch;
  const text = readTextOrEmpty(root, target.file);
  const onlyFile = attempt.request.shard !== undefined;
  const test_command = (RUNNERS[suite.runner].runsEverything && suite.custom?.command.trim()) || null;
  return {
    version: 1,
    action,
    target,
    more_targets: others.map((other) => other.target),
    tier,
    runner: suite.runner,
    test_command,
    package: suite.folder,
    test_file: target.test_file,
    test_file_exists: statIfPresent(path.join(root, target.test_file)) !== undefined,
    test_file_only: onlyFile,
    max_tests: attempt.project.config.tests.generation_cap,
    source: specification?.exists === false ? '' : markedSource(text, target),
    drift: await driftOf(attempt.project.repository.root, baseline.snapshot, target),
    fixes: gapsOfKind(target, 'fix').map(({ commit, subject, undone = text }) => ({
      commit,
      subject,
      diff: createPatch(target.file, undone, text)
        .replace(/^[^]*?(?=^@@)/m, '')
        .trimEnd(),
    })),
    survivors: gapsOfKind(target, 'survivor')
      .slice(0, MOST_SURVIVORS)
      .map(({ line, change }) => `line ${line}: ${change}`),
    specification,
    setting: settingFor(tier, attempt.services),
    callers: await callersOf(attempt.project.repository.root, baseline.snapshot, target),
    sample: await sampleFor(attempt),
    angles: anglesFor(attempt.effort),
    rules: rulesFor({ action, specification, test_command }, target.test_file === target.file),
    failures: [],
    frozen_tests: [],
    refused_repair: [],
  };
}

/** The target with the comments above it. `Brief.source` explains the marks. */
function markedSource(text: string, { symbol, lines: [first, last], gaps }: Target): string {
  const lines = splitLines(text);
  let start = first;
  while (LEAD_IN.test(lines[start - 2] ?? '')) start--;
  const [neverRun, partlyRun] = [linesOf({ gaps }, 'line'), linesOf({ gaps }, 'branch')];
  const landmarks = [...(symbol === null ? [] : [first]), ...linesOf({ gaps })];
  const isShown = (line: number): boolean =>
    last - first < LONGEST_WHOLE || line < first || landmarks.some((other) => Math.abs(other - line) <= CONTEXT_LINES);
  const shown = lines.slice(start - 1, last).flatMap((code, index) => {
    const line = start + index;
    if (!isShown(line)) return isShown(line - 1) ? ['  …'] : [];
    const mark = neverRun.includes(line)
      ? '!'
      : partlyRun.includes(line)
        ? '?'
        : gaps.some((gap) => gap.line === line)
          ? '~'
          : ' ';
    return `${NO_CODE.test(code) ? ' ' : mark} ${String(line).padStart(String(last).length)} | ${code}`.trimEnd();
  });
  const rest = shown.slice(LONGEST_SHOWN).filter((line) => /^[!?~]/.test(line)).length;
  return [...shown.slice(0, LONGEST_SHOWN), ...(rest > 0 ? [`  … and ${rest} more lines with gaps`] : [])].join('\n');
}
