import type { ParsedFile } from '../../../../../languages/parse.ts';
import type { Draft } from '../../../../amplify/draft.ts';
import type { Wants } from '../../../../amplify/wants.ts';
import type { Kit } from './kit.ts';
import type { Variation } from './variations.ts';

/** How one of the project's standard tools gets to a target. */
export interface Drive {
  /** The name of the suite that its tests go in. */
  subject: string;
  renders?: 'component' | 'hook';
  /** It has no reason to run where nothing is mocked. */
  needsMocks?: boolean;
  /** It starts a server of its own. */
  listens?: boolean;
  /** For each seed its statements, the last of which is the act. */
  scripts(file: ParsedFile): string[][];
  /** The changes to its input that are well typed. */
  vary?(draft: Draft): Variation[];
}

/** Undefined where the target is not of its kind, or the project lacks the tool. */
export type Driver = (wants: Wants, kit: Kit) => Drive | undefined;
