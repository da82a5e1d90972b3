import path from 'node:path';
import { escapeRegExp } from '../../system/wording.ts';
import type { FileEdit } from './edits.ts';

/** Drops each new helper or fixture that was named somewhere in `all`, and is no longer named in what is `left`. */
export function withoutOrphans(all: FileEdit[], left: FileEdit[], isHelper: (edit: FileEdit) => boolean): FileEdit[] {
  const isOptional = (edit: FileEdit): boolean => edit.before === undefined && isHelper(edit) && isNamedIn(all, edit);
  const needed = new Set(left.filter((edit) => !isOptional(edit)));
  // A set's loop also visits what is added meanwhile.
  for (const user of needed) for (const edit of left) if (isNamedIn([user], edit)) needed.add(edit);
  return left.filter((edit) => needed.has(edit));
}

function isNamedIn(edits: FileEdit[], helper: FileEdit): boolean {
  const [stem = ''] = path.posix.basename(helper.path).split(/(?<=.)\./);
  const name = new RegExp(`(?<![\\w-])${escapeRegExp(stem)}(?![\\w-])`);
  return edits.some((edit) => edit.path !== helper.path && name.test(edit.after ?? ''));
}
