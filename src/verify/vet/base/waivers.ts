import { COMMENT_OR_MARKER } from '../../../languages/comments.ts';
import { type TextRange, type Term, findTerms } from '../../../languages/edits/term.ts';
import { fileNameOf } from '../../../languages/paths/segments.ts';
import { KEEP_COMMENT } from '../../gate/wording.ts';
import type { FilePair } from '../compare.ts';
import type { Concern } from '../edit.ts';
import type { Unit } from '../units.ts';
import type { TreeChange } from './changes.ts';

/** Tells whether a `heal:keep` comment speaks of a concern. */
export function waivers(files: FilePair[]): (concern: Concern) => boolean {
  const commentsOf = new Map(files.map(({ now }) => [now.code, keepComments(now)]));
  const added = files.flatMap(({ was, now }) =>
    (commentsOf.get(now.code) ?? [])
      .filter(({ text }) => !was.code.text.includes(text))
      .map((comment) => ({ comment, now })),
  );
  return ({ edit, after, rule, before }) => {
    const { code, test, terms } = edit.now;
    const places = [
      ...(test ? [{ start: terms[0]?.start ?? test.start, end: test.end }] : []),
      ...(after ? [after] : []),
    ];
    if (commentsOf.get(code)?.some((comment) => places.some((place) => speaksOf(comment, place, code.text))))
      return true;
    if (test || after) return false;
    // What is gone has no place for a comment: a new one in its file will do, or one that names it.
    const names = [
      fileNameOf(edit.was.code.path),
      ...(rule === 'test_removed' && !before ? [edit.was.test?.name ?? ''] : []),
    ];
    return added.some(
      ({ comment, now }) => now === edit.now || names.some((name) => name !== '' && comment.text.includes(name)),
    );
  };
}

/** For a file that heal cannot read: whether a new `heal:keep` comment stands in it, or names it. */
export function isVouchedFor(unread: TreeChange, changes: TreeChange[]): boolean {
  const name = fileNameOf(unread.path);
  return changes.some(
    ({ path, before = '', after = '' }) =>
      KEEP_COMMENT.test(after) &&
      after
        .split('\n')
        .some(
          (line) =>
            KEEP_COMMENT.test(line) && !before.includes(line.trim()) && (path === unread.path || line.includes(name)),
        ),
  );
}

function keepComments({ code }: Unit): Term[] {
  return KEEP_COMMENT.test(code.text)
    ? findTerms(code.root, ({ kind, text }) => kind === 'comment' && KEEP_COMMENT.test(text))
    : [];
}

/** Inside the place, at the end of its line, or above it with only comments and decorators between. */
function speaksOf(comment: Term, { start, end }: TextRange, text: string): boolean {
  if (comment.start >= start) return comment.start < end || !text.slice(end, comment.start).includes('\n');
  const isOwnLine = text.slice(text.lastIndexOf('\n', comment.start) + 1, comment.start).trim() === '';
  const between = text
    .slice(comment.start + comment.text.trimEnd().length, start)
    .split('\n')
    .slice(1, -1);
  return isOwnLine && between.every((line) => COMMENT_OR_MARKER.test(line));
}
