import type { ProcessResult } from '../../system/process.ts';
import type { Usage } from '../generator.ts';

/** A coding agent's command line. The prompt goes on stdin, and events come back as lines of JSON. */
export interface AgentClient {
  /** The program, and the generator's name. */
  name: string;
  title: string;
  npmPackage: string;
  /** How to log in. */
  login: string;
  /** Whether it reports a cost in dollars, and can stop at one. */
  countsCost: boolean;
  /** What it can do, for the end of its prompt. */
  abilities: string;
  /** `run` starts the program with these arguments. No model is called. */
  isLoggedIn(run: (args: string[]) => Promise<ProcessResult>): Promise<boolean>;
  /** Whether this variable is part of its own login. */
  logsInWith(variable: string): boolean;
  launch(call: AgentCall): { args: string[]; env?: NodeJS.ProcessEnv };
  /** Enters one event in the transcript. */
  read(event: unknown, transcript: Transcript): void;
  /** Finds a refused write in what it printed beside its events. */
  refusalIn?(stderr: string): string | undefined;
}

export interface AgentCall {
  /** The only folder that it may write. */
  root: string;
  /** An empty private folder, which goes when the call ends. */
  aside: string;
  model: string | undefined;
  budgetUsd: number | undefined;
}

export interface Transcript {
  /** What it is doing now. */
  activity?: string;
  /** Absent until the client has given its totals. */
  usage?: Usage;
  /** The error that ended the call, in the client's words, with the HTTP status if it gave one. */
  error?: { text: string; status?: number };
  /** One of the client's own limits ended the call. */
  limit?: 'cost' | 'turns';
  /** The writes that were refused. */
  denied: string[];
  lastWords?: string;
}
