import type { Rule } from '../gate/verdict.ts';

export interface AuditedTest {
  file: string;
  line: number;
  test: string;
  rule: Rule;
  /** For a candidate, what is wrong with it. Otherwise why it stays. */
  reason: string;
}

/** The evidence that deleting a test needs. */
export interface RetirementCard {
  test: string;
  /** What could still make it fail. */
  detects: string;
  /** How much production code uses what it calls, by text search alone. */
  non_test_callers: string;
  search_command: string;
  /** A kept test of the same code, if there is one. */
  stronger_proof: string;
  history: string;
  /** What else could go with it. */
  unlocks: string;
  validation: string;
}

export interface RetirementCandidate extends AuditedTest {
  card: RetirementCard;
}

/** @document audit */
export interface AuditDocument {
  version: 1;
  tests_seen: number;
  /** How many of them could not be judged. None of those is a candidate. */
  tests_unchecked: number;
  candidates: RetirementCandidate[];
  /** Tests that the gate would reject if they were new, but that guard something. */
  retained: AuditedTest[];
  /** Tests that a `heal:keep` comment takes out of the candidates. */
  suppressed: AuditedTest[];
  /** Test files that could not be read. */
  limits: { file: string; reason: string }[];
}
