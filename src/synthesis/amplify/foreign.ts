// The project's tests may read the user's own files, so a run may show a secret that no variable or ignored file names.
import fs from 'node:fs';
import { unlessThrown } from '../../system/errors.ts';
import { KNOWN_TEXTS, SAMPLE_UUID } from '../inputs/vocabulary.ts';

const MAX_BYTES = 256 * 1024;
const VALUE = /[^\s'"`,;:=()[\]{}<>]{4,}/g;
/** Letters and digits mixed, or longer than any word: a key, a hash, or something encoded. */
const OPAQUE_WORD = /\b(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{7,}\b|[a-z\d]{32,}/gi;

/**
 * Whether a text holds something that the project does not spell out, and that lies in one of the `outside` files or
 * looks like a key. A file that was read before the recorder started is not among those.
 */
export function foreignIn(outside: Iterable<string>, project: string[]): (text: string) => boolean {
  const own = [...project, ...KNOWN_TEXTS, SAMPLE_UUID].join('\n');
  const values = [...new Set([...outside].flatMap((file) => contentOf(file).match(VALUE) ?? []))];
  return (text) =>
    [...values.filter((value) => text.includes(value)), ...(text.match(OPAQUE_WORD) ?? [])].some(
      (word) => !own.includes(word),
    );
}

/** A test may have removed it since, and a device or a pipe has no end. */
function contentOf(file: string): string {
  const stats = unlessThrown(() => fs.statSync(file));
  return (stats?.isFile() && stats.size <= MAX_BYTES && unlessThrown(() => fs.readFileSync(file, 'utf8'))) || '';
}
