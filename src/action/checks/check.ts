import type { ApiCall } from '../../api/call.ts';
import type { Inputs } from '../inputs.ts';

export interface Change extends Inputs {
  /** The repository path of the folder under review. */
  within: string;
}

export interface Check {
  title: string;
  /** Its part of the time that is left, against the checks that follow. */
  weight: number;
  /** The head of its table, after the place. */
  columns: string[];
  /** Whether the inputs let it fail the job. Then it also does so when it could not look. */
  isEnforced(inputs: Inputs): boolean;
  run(call: ApiCall, change: Change, seconds: number): Promise<CheckResult>;
}

/** All texts are plain, with code between backticks. */
export interface CheckResult {
  headline: string;
  /** Whether what it found is too much, if it is enforced. */
  fallsShort: boolean;
  remarks: Remark[];
  /** What it should have looked at and could not, each with its cause. */
  gaps: string[];
  /** What heal cannot look at in any run. That fails nothing. */
  limits?: string[];
  /** What to do about the remarks. */
  advice?: string;
  outputs: Record<string, number | null>;
}

export interface Remark {
  file: string;
  line?: number;
  endLine?: number;
  /** False for what is only worth a look. */
  isFault: boolean;
  title: string;
  message: string;
  /** In Markdown, one for each of the check's columns. */
  cells: string[];
}
