// heal's reporters get their orders in a file, and write their events as lines of JSON from inside the runner.
import fs from 'node:fs';
import path from 'node:path';
import type { RunEvent } from './run-event.ts';
import type { Job, RunRequest } from './runner.ts';

/** What a reporter is asked to do beyond reporting. */
export interface ReporterOrders extends Pick<
  RunRequest,
  'names' | 'shuffleSeed' | 'bail' | 'withoutLines' | 'coverage' | 'perTest'
> {
  events: string;
  /** Absolute. */
  files?: readonly string[] | undefined;
}

export function eventsFileIn(workFolder: string): string {
  return path.join(workFolder, 'events.jsonl');
}

/** The variable that carries a reporter's orders. */
export function ordersFor({ workFolder, files, request }: Job, more: object = {}): NodeJS.ProcessEnv {
  const { names, shuffleSeed, bail, withoutLines, coverage, perTest } = request;
  const orders: ReporterOrders = {
    events: eventsFileIn(workFolder),
    files,
    names,
    shuffleSeed,
    bail,
    withoutLines,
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
