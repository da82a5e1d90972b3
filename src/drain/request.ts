import type { Config } from '../config/schema.ts';
import type { TestTier } from '../generators/brief.ts';
import type { GeneratorFlags } from './generate/generators.ts';
import type { TestsDocument } from '../output/tests-document.ts';

/** What the user asked of a drain. Plain data, so that `--resume` can take it up again. */
export interface DrainRequest extends GeneratorFlags {
  /** As they were typed, in the folder `from`. */
  scopes: string[];
  from: string;
  top?: number;
  changed?: boolean;
  base?: string;
  effort?: Config['tests']['effort'];
  tier?: TestTier[];
  realServices?: boolean;
  tdd?: boolean;
  /** An absolute path. */
  plan?: string;
  heal?: 'auto' | 'off' | 'strict';
  untilBranchCoverage?: number;
  jobs?: number;
  /** In seconds. */
  timeBudget?: number;
  shard?: Shard;
  keepFailing?: boolean;
  commit?: boolean;
  unconfined?: boolean;
  dryRun?: boolean;
  yes?: boolean;
  resume?: boolean;
}

/** `index` counts from 1. */
export interface Shard {
  index: number;
  count: number;
}

/** The person who watches a drain. */
export interface Audience {
  /** A step has begun. */
  step(text: string): void;
  /** How far the current step has come, or `step` where several are under way. The empty string ends it. */
  detail(text: string, step?: string): void;
  /** What the drain is about to do. */
  tell(text: string): void;
  plan(document: TestsDocument): void;
  patch(text: string): void;
  /** Undefined when nobody is there to answer. */
  ask: ((question: string) => Promise<boolean>) | undefined;
}
