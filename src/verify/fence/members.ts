import type { DeclaredTest, TestCode } from '../../languages/edits/test-code.ts';
import { type TextRange, type Term, outermost } from '../../languages/edits/term.ts';

/** One statement or comment of a file or suite, with the attributes that stand before it. */
export interface Member extends TextRange {
  term: Term;
  text: string;
  line: number;
  /** The tests that it is or holds. */
  tests: DeclaredTest[];
  /** Those that it is. A member with tests but none of its own is a suite. */
  ownTests: DeclaredTest[];
}

export function membersOf(code: TestCode, block: Term = code.root): Member[] {
  const members: Member[] = [];
  let firstMarker: Term | undefined;
  for (const term of [...commentsOpening(block), ...block.parts]) {
    if (term.kind === 'marker') firstMarker ??= term;
    if (term.kind === 'token' || term.kind === 'marker' || (firstMarker && term.kind === 'comment')) continue;
    members.push(memberOf(code, term, firstMarker ?? term));
    firstMarker = undefined;
  }
  return members;
}

/** Where indentation opens a block, the comments above its first statement lie outside it. */
function commentsOpening(block: Term): Term[] {
  if (block.parts[0]?.kind === 'token') return [];
  const earlier = block.parent?.parts.filter(({ end }) => end <= block.start) ?? [];
  return earlier.slice(earlier.findLastIndex(({ kind }) => kind !== 'comment') + 1);
}

function memberOf(code: TestCode, term: Term, { start, line }: Term): Member {
  // Some grammars take the line break into a comment or block.
  const text = code.text.slice(start, term.end).trimEnd();
  const end = start + text.length;
  const tests = code.tests.filter((test) => start <= test.start && test.start < end);
  const blocks = tests.length > 0 ? blocksOf(term) : [];
  const ownTests = tests.filter((test) => !blocks.some((block) => block.start <= test.start && test.start < block.end));
  return { term, start, end, text, line, tests, ownTests };
}

function blocksOf(term: Term): Term[] {
  return outermost(term, ({ kind }) => kind === 'block');
}

export function isSuite({ tests, ownTests }: Member): boolean {
  return tests.length > 0 && ownTests.length === 0;
}

/** The members of each block in a suite. */
export function bodiesOf(code: TestCode, suite: Member): Member[][] {
  return blocksOf(suite.term).map((block) => membersOf(code, block));
}

/** What a suite says outside its blocks, such as its title and options, without layout. */
export function frameOf(code: TestCode, suite: Member): string {
  const gaps = blocksOf(suite.term).map((block) => ({ ...block, start: (commentsOpening(block)[0] ?? block).start }));
  const edges = [suite.start, ...gaps.flatMap(({ start, end }) => [start, end])];
  const pieces = edges.flatMap((edge, at) => (at % 2 === 0 ? code.text.slice(edge, edges[at + 1] ?? suite.end) : []));
  return pieces.join('\0').replace(/\s+/g, '');
}
