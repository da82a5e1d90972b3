// From what a file's probes logged to its counts. A decision that the log may not do justice to is unmeasured.
import type { FileCoverage } from '../../../coverage/file-coverage.ts';
import type { Decision } from '../../../languages/conditions/instrument.ts';
import { decidingValues } from '../../../languages/conditions/masking.ts';
import { TRUTH_UNKNOWN } from '../../../languages/conditions/rules.ts';
import type { OpenCondition } from '../../../store/open-condition.ts';
import type { FileConditions, UnmeasuredConditions } from '../../../store/conditions.ts';
import type { Observations, ProbedFile } from './probed-copy.ts';

/** What tests that had no proper turn would have run of a file. */
export interface Doubt {
  reason: string;
  /** Undefined when it may be any. */
  lines?: Set<number>;
}

export interface Counted {
  /** Undefined when none of its decisions was measured. */
  counts: Omit<FileConditions, 'contentId'> | undefined;
  unmeasured: Omit<UnmeasuredConditions, 'path'>[];
}

const UNSEEN =
  'the tests run it where probes cannot log, such as in a browser or a build that tests.setup does not make';

export function countFile(
  file: ProbedFile,
  coverage: FileCoverage,
  observations: Observations,
  doubts: Doubt[],
): Counted {
  const whole = (reason: string): Counted => ({ counts: undefined, unmeasured: [{ line: null, reason }] });
  if (file.obstacle !== undefined) return whole(file.obstacle);
  const hitLines = new Set(coverage.hitLines);
  const listed = new Set([...coverage.hitLines, ...coverage.missedLines]);
  const decisions = file.decisions.filter((decision) => !file.mayExclude || touches(decision, listed));
  const hasProbes = decisions.some(({ obstacle }) => obstacle === undefined);
  if (hasProbes && hitLines.size > 0 && !observations.has(file.id)) return whole(doubts[0]?.reason ?? UNSEEN);
  const opens = new Map(decisions.map((each) => [each, openIn(each, observations.get(each.id))]));
  // More tests could add nothing where all is covered. Elsewhere the covered decisions go too, or they would flatter.
  const live = doubts.filter((doubt) => [...opens].some(([each, open]) => open.length > 0 && bearsOn(doubt, each)));
  const general = live.find(({ lines }) => !lines);
  if (general) return whole(general.reason);
  const counts = { found: 0, hit: 0, open: [] as OpenCondition[] };
  const unmeasured: Counted['unmeasured'] = [];
  for (const [decision, open] of opens) {
    const reason =
      decision.obstacle ??
      live.find((doubt) => bearsOn(doubt, decision))?.reason ??
      (open.length > 0 ? blindSpotOf(decision, observations.get(decision.id), hitLines) : undefined);
    if (reason !== undefined) {
      unmeasured.push({ line: decision.line, reason });
      continue;
    }
    counts.found += decision.conditions.length;
    counts.hit += decision.conditions.length - open.length;
    counts.open.push(...open);
  }
  counts.open.sort((a, b) => a.start - b.start);
  return { counts: counts.found === 0 && unmeasured.length > 0 ? undefined : counts, unmeasured };
}

function openIn({ formula, conditions }: Decision, logged: Set<number> | undefined): OpenCondition[] {
  const values = decidingValues(
    formula,
    [...(logged ?? [])].filter((path) => path >= 0),
  );
  return conditions.flatMap(({ place, ...condition }) => {
    const missing = [true, false].filter((value) => !values.get(place)?.has(value));
    return missing.length > 0 ? { ...condition, missing } : [];
  });
}

function bearsOn({ lines }: Doubt, decision: Decision): boolean {
  return !lines || touches(decision, lines);
}

function blindSpotOf(decision: Decision, logged: Set<number> | undefined, hitLines: Set<number>): string | undefined {
  if (logged?.has(TRUTH_UNKNOWN)) return "its last operand's truth is never asked for, and asking would run code";
  return !logged && decision.opensLine && hitLines.has(decision.line) ? UNSEEN : undefined;
}

function touches({ lines: [first, last] }: Decision, lines: Set<number>): boolean {
  for (let line = first; line <= last; line++) if (lines.has(line)) return true;
  return false;
}
