// What a drain says while it runs. An event holds even if the stage that emitted it is then cut off.
import type { CallResult } from '../generators/generator.ts';
import type { WayName } from '../runners/confinement/way.ts';
import type { ConfiguredCommand, DrainResult, Mismatch, TargetResult } from './results.ts';

export type DrainEvent =
  | { type: 'commands'; commands: ConfiguredCommand[] }
  | { type: 'confined'; way: WayName }
  | { type: 'already_failing'; tests: { file: string; test: string }[] }
  | { type: 'planned'; generator: string; targets: TargetResult[]; passedOver: TargetResult[] }
  | { type: 'stand_in'; target: TargetResult }
  /** Null for a call that ended before the client gave its totals. */
  | { type: 'paid'; usage: Exclude<CallResult['usage'], undefined> }
  | { type: 'suspicion'; mismatch: Mismatch }
  | { type: 'held'; change: HeldChange }
  | { type: 'checked'; check: CheckReport }
  /** The user is about to be asked whether it may land. */
  | { type: 'patch'; text: string }
  /** For the run's folder. */
  | { type: 'attachment'; name: string; content: string | Buffer }
  | { type: 'note'; text: string }
  | { type: 'out_of_time' };

/** Whoever watches a drain. */
export interface ProgressListener {
  /** A step has begun. */
  step(text: string): void;
  /** How far the current step has come, or `step` where several are under way. The empty string ends it. */
  detail(text: string, step?: string): void;
  /** What the drain is about to do. */
  tell(text: string): void;
  /** Undefined when nobody is there to answer. */
  ask: ((question: string) => Promise<boolean>) | undefined;
}

export interface DrainReporter<Report = unknown> extends ProgressListener {
  emit(event: DrainEvent): void;
  /** The journal stays until this has ended, so a failure to store the result loses nothing. */
  finish(result: DrainResult): Promise<Report>;
}
/** A repair that changed a value, which was reverted, or a lagging test that fails on one. A person decides. */
export interface HeldChange {
  file: string;
  line: number;
  before: string;
  after: string;
  report: string;
  /** For a lagging test: what changed in the source since the test last did. */
  diff?: string;
}

export interface CheckReport {
  tool: string;
  kind: 'format' | 'lint' | 'types';
  /** The package that it ran in. The root is the empty string. */
  folder: string;
  ran: boolean;
  /** Why it did not. */
  detail?: string;
}
