import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import { readBytesIfPresent } from '../../system/files.ts';
import { carryChange } from './lines.ts';

/** One file's change. A side without text is a file that does not exist. Plain data, so that it can be saved. */
export interface Edit {
  path: string;
  before?: string;
  after?: string;
  /** `latin1` carries bytes that are not UTF-8 through a string unharmed. */
  encoding: 'utf8' | 'latin1';
  executable: boolean;
}

export function editOf(path: string, before: Buffer | undefined, after: Buffer | undefined, executable: boolean): Edit {
  const encoding = [before, after].every((bytes) => !bytes || isUtf8(bytes)) ? 'utf8' : 'latin1';
  return { path, before: before?.toString(encoding), after: after?.toString(encoding), encoding, executable };
}

export function bytesOf(edit: Edit, side: 'before' | 'after'): Buffer | undefined {
  const text = edit[side];
  return text === undefined ? undefined : Buffer.from(text, edit.encoding);
}

export function isChange({ before, after }: Edit): boolean {
  return before !== after;
}

export function reversed(edit: Edit): Edit {
  return { ...edit, before: edit.after, after: edit.before };
}

/** Edits that were made one after another, as one edit for each file. */
export function combined(edits: Edit[]): Edit[] {
  const byPath = new Map<string, Edit>();
  for (const edit of edits) {
    const first = byPath.get(edit.path) ?? edit;
    byPath.set(edit.path, editOf(edit.path, bytesOf(first, 'before'), bytesOf(edit, 'after'), edit.executable));
  }
  return [...byPath.values()].filter(isChange);
}

/** What remains of `edits` once `base` has been made. Both start from the same files. */
export function beyond(base: Edit[], edits: Edit[]): Edit[] {
  return combined([...base.map(reversed), ...edits]);
}

/** The same change, for a file that now holds `onto`. Undefined when it no longer fits. */
export function carried(edit: Edit, onto: Buffer | undefined): Edit | undefined {
  const before = onto?.toString(edit.encoding);
  if (before === edit.before) return edit;
  if (before === undefined || edit.before === undefined || edit.after === undefined) return undefined;
  const after = carryChange(edit.before, edit.after, before);
  return after === undefined ? undefined : { ...edit, before, after };
}

/** The same changes, for the files as they are under `root`. Undefined when one no longer fits. */
export function refitted(root: string, edits: Edit[]): Edit[] | undefined {
  const fitted = edits.flatMap((edit) => carried(edit, readBytesIfPresent(join(root, edit.path))) ?? []);
  return fitted.length === edits.length ? fitted : undefined;
}
