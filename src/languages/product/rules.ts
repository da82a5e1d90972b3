import type { RepoFiles } from '../pairing/repo-files.ts';

/** What a file's own text says about its part in the project. */
export type FileMark =
  /** A framework loads it as a part of the product, with no import. */
  | { kind: 'loaded' }
  /** It is no product code, whoever imports it. */
  | { kind: 'aside'; reason: string }
  /** It is run by itself. That makes it a tool only where it stands apart from the product. */
  | { kind: 'script'; reason: string };

/** The part of a file's outline that marks go by. */
export interface FileShape {
  functions: readonly { symbol: string; start: number; end: number; ccn: number }[];
  imports: readonly string[];
}

export interface MarkRule {
  mark: FileMark;
  /** All must match the code, apart from its long strings and comments. The rarest comes first. */
  signs: RegExp[];
  when?(outline: FileShape, code: string, text: string): boolean;
}

/** How one language's files show what they are. The first rule that holds gives the mark. */
export interface MarkRules {
  /** Text that may quote code, such as a template. */
  quoted: RegExp;
  rules: MarkRule[];
}

/** A manifest's word that some files below its folder are not the product. An import from the product overrules it. */
export interface ManifestClaim {
  folder: string;
  /** Relative to the folder. */
  globs: string[];
  /** Whether it is about the files that match, all the others, or the scripts among the others. */
  about: 'these' | 'others' | 'other scripts';
  reason: string;
}

export interface Declarations {
  claims: ManifestClaim[];
  /** The files that users start or import. */
  entries: string[];
}

export type ReadDeclarations = (files: RepoFiles) => Declarations;

export const aside = (reason: string): FileMark => ({ kind: 'aside', reason });
export const script = (reason: string): FileMark => ({ kind: 'script', reason });

/** The paths that a file's functions add to the straight one. */
export function decisionsIn({ functions }: FileShape): number {
  return functions.reduce((total, { ccn }) => total + ccn - 1, 0);
}

export function countOf(pattern: RegExp, text: string): number {
  return text.match(pattern)?.length ?? 0;
}

export function quotedIn(text: string): string[] {
  return [...text.matchAll(/(['"])([^'"\n]+)\1/g)].map((match) => match[2] as string);
}
