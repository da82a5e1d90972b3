import path from 'node:path';
import { unlessThrown } from '../../system/errors.ts';

/** A path from a report, with `/` and without what is no part of a file's name. */
export interface Spelling {
  path: string;
  isAbsolute: boolean;
  /** From Windows, where the case of a name means nothing. */
  ignoreCase: boolean;
}

const DRIVE = /^[a-z]:\//i;

export function spellingOf(reported: string): Spelling {
  const slashed = withoutLoaders(reported)
    .replaceAll('\\', '/')
    .replace(/^\/\/\?\//, '');
  const plain = path.posix.normalize(fromUrl(slashed.replace(/\?[^/]*$/, '')).replace(/^\/(?=[a-z]:\/)/i, ''));
  const hasDrive = DRIVE.test(plain);
  return {
    path: plain,
    isAbsolute: hasDrive || plain.startsWith('/'),
    ignoreCase: hasDrive || reported.includes('\\'),
  };
}

/** `loader!other-loader?options!file`. A `!` that ends a folder's name, as in `/done!/src`, is told by what is before it. */
function withoutLoaders(reported: string): string {
  return /loader|node_modules|\.[cm]?js[!?]|^[\w-]*!/.test(reported.slice(0, reported.lastIndexOf('!') + 1))
    ? reported.slice(reported.lastIndexOf('!') + 1)
    : reported;
}

/** `file:///a`, `http://host/a`, Vite's `/@fs/a`, and `webpack://name/./a`, which is relative. */
function fromUrl(text: string): string {
  const [, encoded] = /^(?:[a-z][\w+.-]+:\/\/[^/]*|file:)(\/.*)$/is.exec(text) ?? [];
  if (encoded === undefined) return text;
  const file = encoded.replace(/^\/@fs(?=\/)|^\/(?=\.\.?\/)/, '');
  // Some tools write a URL without encoding its `%`.
  return unlessThrown(() => decodeURIComponent(file)) ?? file;
}
