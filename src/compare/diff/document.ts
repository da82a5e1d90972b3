import type { MetricName } from '../../config/schema.ts';
import type { Location, Severity } from '../../findings/finding.ts';
import type { CoverageObservation } from '../../indexer/observation.ts';
import type { FailingTest } from '../../verify/mutation/document.ts';

/** A finding on one side or both. A renamed file goes by today's path. */
export interface DiffEntry {
  finding_id: string;
  metric: MetricName;
  file: string;
  location: Location;
  /** Null on a side that has no such finding. */
  from_severity: Severity | null;
  to_severity: Severity | null;
  /** A fully covered file has no finding, and the value 100. */
  from_value: number | null;
  to_value: number | null;
  hotspot: boolean;
  accepted: boolean;
  /** Lines that a test ran at the base, that are still there, and that none runs now. */
  lost_lines: number[];
  /** Today's, or the base's where the finding is gone. */
  summary: string;
}

export interface Buckets {
  resolved: DiffEntry[];
  regressed: DiffEntry[];
  improved: DiffEntry[];
  new_findings: DiffEntry[];
  unchanged: DiffEntry[];
  /** Coverage findings of files that are unmeasured at the base, or stale on either side. */
  uncompared: DiffEntry[];
}

export interface LineCounts {
  covered: number;
  uncovered: number;
  unmeasured: number;
  stale: number;
}

export interface ChangedFile extends LineCounts {
  file: string;
  uncovered_lines: number[];
}

/** What the base's report counted and today's does not. That is never a gain. */
export interface Departure {
  file: string;
  /** `unmeasured`: the file is still there, and no report has it. `shrunk`: it has fewer lines to cover. */
  reason: 'deleted' | 'unmeasured' | 'shrunk';
  lines: number;
}

/** The changed functions. */
export interface Paths {
  total: number;
  /** Run by a test of two or more stars. */
  strong: number;
  /** Run only by lesser or unrated tests. */
  weak: number;
}

/** One input on which a changed function and the base's differ. All three texts read as source. */
export interface BehaviourChange {
  /** `file:symbol`. */
  target: string;
  file: string;
  line: number;
  /** With the smallest input that was found. */
  call: string;
  before: string;
  after: string;
  /** Whether a test passes on one side of the change and fails on the other. Null when the suite could not be asked. */
  noticed: boolean | null;
  noticed_by: FailingTest | null;
}

/** The reason of a search that was never started. */
export const OUT_OF_TIME = 'the time budget ran out first';

/** How much was tried for one changed function, or for a changed file that heal cannot read. */
export interface BehaviourSearch {
  target: string;
  /** How many entered it, and ended in both versions. */
  inputs: number;
  /** Its lines that those ran. */
  lines_run: number[];
  /** Why there was none, as a clause. */
  reason: string | null;
}

export interface DiffCheck {
  /** The flag that asked for it, with its value. */
  check: string;
  passed: boolean;
  detail: string;
}

/**
 * What `heal diff --json` prints.
 * @document diff
 */
export interface DiffDocument extends Buckets {
  version: 1;
  /** As typed; null for the default. */
  from_ref: string | null;
  /** The commit at which HEAD parted from it. */
  from_sha: string;
  to_head_sha: string | null;
  /** The base's coverage: the files of `--base-coverage`, or else a recorded run. Null when it is unmeasured. */
  base_coverage: { files: string[]; run_id: string | null } | null;
  coverage_observation: CoverageObservation;
  /** Added or changed source lines. In a measured file that is not stale, one for each record that speaks for some. */
  changed_lines: LineCounts;
  changed_files: ChangedFile[];
  left_measured_set: Departure[];
  /** Null without a `heal coverage --per-test` run of this very tree. */
  paths: Paths | null;
  /** Sources that git does not track yet, and that are in no count here. */
  untracked_files: string[];
  /** Both are null without `--behaviour`. */
  behaviour_changes: BehaviourChange[] | null;
  behaviour_searches: BehaviourSearch[] | null;
  checks: DiffCheck[];
}
