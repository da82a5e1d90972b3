import type { Distribution } from '../../../runners/jvm/program.ts';

/** A formatter, linter or type checker that a project may have. */
export interface Tool {
  /** The name of its program, unless `program` gives another. */
  name: string;
  program?: string | Distribution;
  kind: 'format' | 'lint' | 'types';
  /** The files that it applies to. */
  files: RegExp;
  /** It runs in the nearest folder above a file that shows one of these. */
  signs: ToolSign[];
  /** A formatter rewrites `files`. The others print complaints as `file:line…`. Paths are relative to its folder. */
  args(files: string[]): string[];
  /** For a tool whose settings say what it reads: the arguments that make it see `files`, or undefined if none do. */
  aim?(files: string[], folder: ToolFolder): Promise<string[] | undefined> | string[] | undefined;
  /** More arguments, with which a linter mends what it safely can. */
  fix?: string[];
  /** What heal can do, in turn, about complaints that the tool does not mend itself. */
  mends?: AutoFix[];
  /** For a tool that cannot print complaints that way. */
  read?(output: string): Complaint[];
}

export interface AutoFix {
  complaint: RegExp;
  apply(file: string, text: string): Promise<string>;
}

export interface ToolFolder {
  /** The names and texts of the files there that match. */
  read(name: RegExp): [name: string, text: string][];
  /** What the tool prints for these arguments. */
  ask(args: string[]): Promise<string>;
}

/** A file's name, and for a shared file what must stand in it. */
export type ToolSign = RegExp | [name: RegExp, content: RegExp];

export interface Complaint {
  file: string;
  line: number;
  message: string;
}

const COMPLAINT = /^(?:vet: )?\s*(\S[^:\n]*?\.\w+)[:(](\d+)(?:[:,]\d+)?\)?(?::| -) (.+)$/gm;
const ONLY_ADVICE = /^(note|help|warning): /;

/** Reads `file:line:column: message`, and TypeScript's `file(line,column): message`. */
export function readComplaints(output: string): Complaint[] {
  return [...output.matchAll(COMPLAINT)]
    .map(([, file = '', line, message = '']) => ({ file, line: Number(line), message: message.trim() }))
    .filter(({ message }) => !ONLY_ADVICE.test(message));
}
