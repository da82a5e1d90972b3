import type { CommitMessage } from '../../history/functions/fixes.ts';
import type { GitReader } from '../../history/reader.ts';
import type { OldFileReader } from './old-files.ts';

/** What every cut of one backtest shares. */
export interface Replay {
  root: string;
  reader: GitReader;
  messages: Map<string, CommitMessage>;
  /** Whether a path is production code in a language with a grammar. */
  isSource(path: string): boolean;
  readOld: OldFileReader;
}
