import type { Config } from '../config/schema.ts';
import type { TestTier } from '../generators/brief.ts';
import type { Shard } from '../system/shard.ts';
import type { GeneratorFlags } from './generate/generators.ts';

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
