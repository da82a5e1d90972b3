// The project's tests may read the user's own files, so a run may show a secret that no variable or ignored file names.
import fs from 'node:fs';
import path from 'node:path';
import type { CallPlace } from '../../generators/generator.ts';
import { memoize } from '../../system/collections.ts';
import { unlessThrown } from '../../system/errors.ts';
import { KNOWN_TEXTS, SAMPLE_UUID } from '../inputs/vocabulary.ts';
import { STUB_FAILURE } from '../model/setting.ts';

const MAX_BYTES = 256 * 1024;
const VALUE = /[^\s'"`,;:=()[\]{}<>]{4,}/g;
const WORD = /[\p{L}\d]{4,}/gu;
/** Letters and digits mixed, or longer than any word: a key, a hash, or something encoded. */
const OPAQUE_WORD = /\b(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{7,}\b|[a-z\d]{32,}/gi;

/** Tells text that may be the user's own from the project's. */
export class Foreign {
  /** The files outside the project and its tools that were read. Undefined where confinement cannot tell. */
  readonly files: string[] | undefined;
  private readonly values: string[];
  private readonly near: string;
  private readonly place: CallPlace;
  private project: string | undefined;

  /** `near` are the texts of the tests and of the target's file. */
  constructor(files: string[] | undefined, near: string[], place: CallPlace) {
    this.files = files;
    this.values = [...new Set(files?.flatMap((file) => contentOf(file).match(VALUE) ?? []))];
    this.near = [...near, ...KNOWN_TEXTS, SAMPLE_UUID, STUB_FAILURE].join('\n');
    this.place = place;
  }

  /** It looks like a key, or holds a value of one of the files that the project does not spell out. */
  isIn = (text: string): boolean =>
    (text.match(OPAQUE_WORD) ?? []).some((word) => !this.near.includes(word)) ||
    this.values.some((value) => text.includes(value) && !this.isSpelt(value));

  /** For what no run without the files vouches for: it has a word or a long number that the project lacks. */
  mayBeIn(data: unknown): boolean {
    return this.files?.length !== 0 && !textsIn(data).every((text) => (text.match(WORD) ?? []).every(this.isSpelt));
  }

  private isSpelt = memoize((word: string): boolean => {
    if (this.near.includes(word)) return true;
    const { snapshot, tree } = this.place;
    // Not from the copy, whose test files hold the candidates.
    this.project ??= [this.near, ...snapshot.files.map((file) => contentOf(path.join(tree.origin, file.path)))]
      .join('\n')
      .toLowerCase();
    return this.project.includes(word.toLowerCase());
  });
}

/** The names of a record's fields too, but not the tags that say what sort of value it is. */
function textsIn(data: unknown): string[] {
  if (typeof data === 'string') return [data];
  return Object.entries(Object(data) as object).flatMap(([key, part]) =>
    /^(kind|of)$/.test(key) ? [] : textsIn(part),
  );
}

/** A test may have removed it since, and a link may lead anywhere. */
function contentOf(file: string): string {
  const stats = unlessThrown(() => fs.lstatSync(file));
  return (stats?.isFile() && stats.size <= MAX_BYTES && unlessThrown(() => fs.readFileSync(file, 'utf8'))) || '';
}
