import type { TestCode } from '../../languages/edits/test-code.ts';
import { describeUnread, type Unread } from '../../languages/syntax/unread.ts';

/**
 * Why two versions cannot be compared. Undefined when whatever does not parse is the same in both, with the tests
 * that it touches: the change then lies in what was read.
 */
export function unreadChange(before: TestCode, after: TestCode): { reason: string; line: number } | undefined {
  const [old, now] = [doubtsIn(before), doubtsIn(after)];
  const changed = (own: Doubt[], other: Doubt[]): Unread[] => {
    const kept = other.map(({ text }) => text);
    return own.flatMap(({ part, text }) => {
      const at = kept.indexOf(text);
      if (at >= 0) kept.splice(at, 1);
      return at >= 0 ? [] : part;
    });
  };
  const [added, lost] = [changed(now, old), changed(old, now)];
  if (added[0]) return { reason: describeUnread(added), line: added[0].line };
  return lost[0] && { reason: `in the earlier version, ${describeUnread(lost)}`, line: lost[0].line };
}

interface Doubt {
  part: Unread;
  text: string;
}

function doubtsIn({ text, unread, tests }: TestCode): Doubt[] {
  return unread.map((part) => {
    const touched = tests.filter(({ start, end }) => start <= part.end && part.start <= end);
    const start = touched.reduce((least, test) => Math.min(least, test.start), part.start);
    const end = touched.reduce((most, test) => Math.max(most, test.end), part.end);
    const lineEnd = text.indexOf('\n', end);
    return { part, text: text.slice(text.lastIndexOf('\n', start) + 1, lineEnd < 0 ? undefined : lineEnd).trim() };
  });
}
