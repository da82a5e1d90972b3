import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeText, readBytesIfPresent } from '../../system/files.ts';
import { spliceBytes, spliceText } from '../../system/splice-bytes.ts';
import type { FileChange } from '../../verify/fence/fence.ts';
import { carryChange } from './lines.ts';

/** One file's change. A side without text is a file that does not exist. Plain data, so that it can be saved. */
export interface FileEdit {
  path: string;
  before?: string;
  after?: string;
  /** `latin1` carries bytes that are not UTF-8 through a string unharmed. */
  encoding: 'utf8' | 'latin1';
  executable: boolean;
}

export function editOf(
  path: string,
  before: Buffer | undefined,
  after: Buffer | undefined,
  executable: boolean,
): FileEdit {
  const encoding = [before, after].every((bytes) => !bytes || isUtf8(bytes)) ? 'utf8' : 'latin1';
  return { path, before: before?.toString(encoding), after: after?.toString(encoding), encoding, executable };
}

export function bytesOf(edit: FileEdit, side: 'before' | 'after'): Buffer | undefined {
  const text = edit[side];
  return text === undefined ? undefined : Buffer.from(text, edit.encoding);
}

/** What one side says, in the file's own encoding. */
export function readingOf(edit: FileEdit, side: 'before' | 'after'): string | undefined {
  const bytes = bytesOf(edit, side);
  return bytes && decodeText(bytes, edit.path);
}

/** The same edit, with the old bytes wherever a line was only saved in another way. */
export function spliced(edit: FileEdit): FileEdit {
  const [before, after] = [bytesOf(edit, 'before'), bytesOf(edit, 'after')];
  return before && after ? editOf(edit.path, before, spliceBytes(edit.path, before, after), edit.executable) : edit;
}

/** The edit for whatever parses it. A change to that text goes back through `withText`. */
export function asRead(edit: FileEdit): FileChange {
  return { path: edit.path, before: readingOf(edit, 'before'), after: readingOf(edit, 'after') };
}

/** The edit that gives the file this text, in its own encoding and between its old bytes. */
export function withText(edit: FileEdit, text: string): FileEdit {
  const before = bytesOf(edit, 'before');
  return editOf(edit.path, before, spliceText(edit.path, before ?? Buffer.alloc(0), text), edit.executable);
}

export function isChange({ before, after }: FileEdit): boolean {
  return before !== after;
}

function reversed(edit: FileEdit): FileEdit {
  return { ...edit, before: edit.after, after: edit.before };
}

/** Edits that were made one after another, as one edit for each file. */
export function combined(edits: FileEdit[]): FileEdit[] {
  const byPath = new Map<string, FileEdit>();
  for (const edit of edits) {
    const first = byPath.get(edit.path);
    const both = first && editOf(edit.path, bytesOf(first, 'before'), bytesOf(edit, 'after'), edit.executable);
    byPath.set(edit.path, both ?? edit);
  }
  return [...byPath.values()].filter(isChange);
}

/** What remains of `edits` once `base` has been made. Both start from the same files. */
export function beyond(base: FileEdit[], edits: FileEdit[]): FileEdit[] {
  const undone = base.filter((edit) => !edits.includes(edit)).map(reversed);
  return combined([...undone, ...edits.filter((edit) => !base.includes(edit))]);
}

/** The same change, for a file that now holds `onto`. Undefined when it no longer fits. */
export function carried(edit: FileEdit, onto: Buffer | undefined): FileEdit | undefined {
  const [from, to, now] = [bytesOf(edit, 'before'), bytesOf(edit, 'after'), onto].map((bytes) =>
    bytes?.toString('latin1'),
  );
  if (now === from) return edit;
  if (now === undefined || from === undefined || to === undefined) return undefined;
  const after = carryChange(from, to, now);
  return after === undefined ? undefined : editOf(edit.path, onto, Buffer.from(after, 'latin1'), edit.executable);
}

/** The same changes, for the files as they are under `root`. Undefined when one no longer fits. */
export function refitted(root: string, edits: FileEdit[]): FileEdit[] | undefined {
  const fitted = edits.flatMap((edit) => carried(edit, readBytesIfPresent(join(root, edit.path))) ?? []);
  return fitted.length === edits.length ? fitted : undefined;
}

/** Makes the file under `root` what it is on one side of the edit. Never for the user's tree. */
export function writeSide(root: string, edit: FileEdit, side: 'before' | 'after'): void {
  const file = join(root, edit.path);
  const bytes = bytesOf(edit, side);
  if (!bytes) return fs.rmSync(file, { force: true });
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, bytes, { mode: edit.executable ? 0o777 : 0o666 });
}
