// What every runner's output is turned into. heal's reporters write these as lines of JSON, from inside the runner.
import fs from 'node:fs';
import path from 'node:path';
import type { Place, TestIdentity, TestResult } from './result.ts';
import type { Job, RunRequest } from './runner.ts';

export interface ReportedError {
  type?: string | undefined;
  message: string;
  /** A JavaScript stack, for a reporter that has no `frames`. */
  stack?: string | undefined;
  /** Innermost first. */
  frames?: Place[] | undefined;
  /** An assertion library raised it. */
  assertion?: boolean | undefined;
  /** The code under test raised it, which its frames alone would not show. */
  fromSource?: boolean | undefined;
  timedOut?: boolean | undefined;
  /** It came from a hook or fixture, not from the test's body. */
  inHook?: boolean | undefined;
  expected?: string | undefined;
  actual?: string | undefined;
}

/** Paths are absolute, or relative to the package. */
export type RunEvent =
  | ({ kind: 'test'; error?: ReportedError | undefined } & Omit<TestResult, 'failure'>)
  | { kind: 'load_error'; file: string; error: ReportedError }
  | { kind: 'coverage_settings'; include?: string[]; exclude?: string[]; patterns?: string[] }
  | ({ kind: 'lines'; lines: Record<string, number[]> } & TestIdentity)
  | { kind: 'end' };

/** What a reporter is asked to do beyond reporting. */
export interface ReporterOrders extends Pick<RunRequest, 'names' | 'shuffleSeed' | 'bail' | 'coverage' | 'perTest'> {
  events: string;
  /** Absolute. */
  files?: readonly string[] | undefined;
}

export function eventsFileIn(workFolder: string): string {
  return path.join(workFolder, 'events.jsonl');
}

/** The variable that carries a reporter's orders. */
export function ordersFor({ workFolder, files, request }: Job, more: object = {}): NodeJS.ProcessEnv {
  const { names, shuffleSeed, bail, coverage, perTest } = request;
  const orders: ReporterOrders = {
    events: eventsFileIn(workFolder),
    files,
    names,
    shuffleSeed,
    bail,
    coverage,
    perTest,
  };
  const file = path.join(workFolder, 'orders.json');
  fs.writeFileSync(file, JSON.stringify({ ...orders, ...more }));
  return { HEAL_ORDERS: file };
}

export function readEvents(workFolder: string): RunEvent[] {
  const file = eventsFileIn(workFolder);
  // A runner that was killed may have left half a line, which has no line break after it.
  const lines = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];
  return lines.map((line) => JSON.parse(line) as RunEvent);
}

/** For a reporter. Each event is on disk at once, so a crash or a time-out loses none that came before. */
export function openReport(): { orders: ReporterOrders; emit: (event: RunEvent) => void } {
  // Tests replace these.
  const { openSync, writeSync } = fs;
  const { stringify } = JSON;
  const orders = JSON.parse(fs.readFileSync(process.env.HEAL_ORDERS ?? '', 'utf8')) as ReporterOrders;
  const descriptor = openSync(orders.events, 'a');
  return { orders, emit: (event) => void writeSync(descriptor, `${stringify(event)}\n`) };
}
