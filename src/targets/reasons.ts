// Why a function needs a test: one sentence for each signal, with its evidence.
import type { Finding } from '../findings/finding.ts';
import type { LineRange } from '../history/functions/ranges.ts';
import { sumBy } from '../system/collections.ts';
import { counted, listLines, monthOf } from '../system/wording.ts';
import type { PastCommit } from './function-history.ts';
import { gapLines, untakenLines } from './gaps.ts';
import { type IdleTest, describeIdleTests } from './idle-tests.ts';
import { type CodeWithGaps, evidenceOf } from './stakes.ts';
import { type Gap, type Reason, type Signal, gapsOfKind } from './target.ts';
import type { Topic } from './vocabulary.ts';

export interface Grounds extends CodeWithGaps {
  idleTests: IdleTest[];
  errorPaths: LineRange[];
  /** Those that coverage cannot see. */
  gaps: Gap[];
  /** All of these are newest first. */
  commits: PastCommit[];
  inWindow: PastCommit[];
  sinceTests: PastCommit[];
  uncommitted: boolean;
  /** As it follows "in". */
  window: string;
  drift: Finding | undefined;
  /** Set when its file is a hotspot. */
  hotspot: { commits: number; percent: number } | undefined;
}

/** In the order that they are shown. */
const SENTENCES: Record<Signal, (grounds: Grounds) => string | false | undefined> = {
  unguarded_fix(grounds) {
    const [first, ...older] = gapsOfKind(grounds, 'fix');
    const others =
      older.length > 0
        ? `, nor when ${counted(older.length, 'other fix', 'other fixes')} ${older.length > 1 ? 'are' : 'is'}`
        : '';
    return first && `No test fails when ${cite({ sha: first.commit, subject: first.subject })} is undone${others}`;
  },
  security: (grounds) => onTopic('security', 'Security', grounds),
  money: (grounds) => onTopic('money', 'Money', grounds),
  // A function's first line is also hit when it is only defined.
  skipped_test: ({ name, idleTests, coverage }) =>
    gapLines(coverage).length > 0 && describeIdleTests(name, idleTests, coverage.hitLines.length <= 1),
  past_bugs({ commits }) {
    const fixes = commits.filter(({ fix }) => fix);
    const [last, first] = [fixes[0], fixes.at(-1)];
    if (!last || !first) return undefined;
    const when = fixes.length > 1 ? `since ${monthOf(first.time)}, last` : `in ${monthOf(first.time)},`;
    return `${counted(fixes.length, 'fix commit')} ${when} ${cite(last)}`;
  },
  drift: ({ drift, sinceTests }) =>
    drift &&
    sinceTests[0] &&
    `Changed in ${counted(sinceTests.length, 'commit')} since ${testsOf(drift)} last did, last ${shortId(sinceTests[0])}`,
  changed({ inWindow, uncommitted, window }) {
    if (!inWindow[0]) return uncommitted && 'Has uncommitted changes';
    const committed = `Changed in ${counted(inWindow.length, 'commit')} in ${window}`;
    return `${committed}, last ${shortId(inWindow[0])}${uncommitted ? ', and has uncommitted changes' : ''}`;
  },
  error_path({ coverage, errorPaths }) {
    const [first = Infinity, last = 0] = [coverage.missedLines[0], coverage.missedLines.at(-1)];
    const unrun = errorPaths
      .filter(({ start, end }) => start <= last && first <= end)
      .flatMap(({ start, end }) => coverage.missedLines.find((n) => start <= n && n <= end) ?? []);
    const lines = [...new Set(unrun)].sort((a, b) => a - b);
    return (
      lines.length > 0 && `No test reaches the error ${lines.length > 1 ? 'paths' : 'path'} at ${listLines(lines)}`
    );
  },
  branches({ coverage }) {
    const { branches, missedLines, hitLines } = coverage;
    const found = sumBy(branches, (branch) => branch.found);
    const untaken = sumBy(branches, (branch) => branch.found - branch.hit);
    if (untaken > 0) {
      const share = untaken === found && found > 1 ? 'any' : untaken;
      return `No test takes ${share} of its ${counted(found, 'branch', 'branches')}, at ${listLines(untakenLines(coverage))}`;
    }
    if (missedLines.length === 0) return undefined;
    return hitLines.length > 0
      ? `No test takes a path through ${listLines(missedLines)}`
      : 'No test takes any path through it';
  },
  survivor(grounds) {
    const [first, ...others] = gapsOfKind(grounds, 'survivor');
    const more = others.length > 0 ? `, nor on ${counted(others.length, 'other fault')}` : '';
    return first && `No test fails when ${first.change} at line ${first.line}${more}`;
  },
  condition(grounds) {
    const [first, ...others] = gapsOfKind(grounds, 'condition');
    const more = others.length > 0 ? `, nor ${counted(others.length, 'other condition')}` : '';
    return first && `No test shows that \`${shortened(first.text)}\` decides the outcome at line ${first.line}${more}`;
  },
  // One commit can make a hotspot of a file that is mostly untested, but shows no habit of changing.
  hotspot: ({ hotspot, window }) =>
    hotspot &&
    hotspot.commits > 1 &&
    `Its file is a hotspot: ${counted(hotspot.commits, 'commit')} in ${window} at ${hotspot.percent}% coverage`,
};

export function reasonsFor(grounds: Grounds): Reason[] {
  return (Object.keys(SENTENCES) as Signal[]).flatMap((signal) => {
    const text = SENTENCES[signal](grounds);
    return text ? [{ signal, text }] : [];
  });
}

function onTopic(topic: Topic, title: string, gap: CodeWithGaps): string | undefined {
  const { word, line } = evidenceOf(topic, gap) ?? {};
  if (word === undefined) return undefined;
  return `${title}: ${line ? `the untested code at line ${line}` : 'its name says that it'} deals with "${word}"`;
}

function testsOf({ locations }: Finding): string {
  return locations.length === 1 ? (locations[0]?.file ?? '') : `any of its ${locations.length} test files`;
}

function shortId({ sha }: Pick<PastCommit, 'sha'>): string {
  return sha.slice(0, 7);
}

const LONGEST_SUBJECT = 60;

function cite(commit: Pick<PastCommit, 'sha' | 'subject'>): string {
  return `${shortId(commit)} "${shortened(commit.subject)}"`;
}

function shortened(text: string): string {
  const characters = [...text];
  return characters.length > LONGEST_SUBJECT ? `${characters.slice(0, LONGEST_SUBJECT - 1).join('')}…` : text;
}
