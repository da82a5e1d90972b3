// What heal and a host say to each other. A host is a process that has a runner loaded, and runs it on request.
import path from 'node:path';
import { packagePath } from '../../system/paths.ts';
import { readEvents } from '../events.ts';
import type { RunEvent } from '../run-event.ts';

export interface HostRequest {
  /** The runner's own arguments, as a fresh process would get them. */
  args: string[];
  /** The variables of this run. */
  env: NodeJS.ProcessEnv;
  /** Every file that has been rewritten since the host started, absolute. */
  changed: string[];
  /** The tests may run where the last ones ran. */
  reuse: boolean;
  /** The host loads the whole suite once, and keeps it. */
  loaded: boolean;
  /** The host outlasts this call, so it has idle time in which to prepare for the next runs. */
  isLasting: boolean;
}

/** `spent`: done, and the next run needs a new host. `declined`: this project cannot be run warm, and nothing counts. */
export type HostReply = 'done' | 'spent' | 'declined';

/** For a host. An error that is not a test's own ends its service. */
export function serve(run: (request: HostRequest) => Promise<HostReply>): void {
  const send = process.send?.bind(process);
  // Code under test would take the channel for its own.
  delete process.send;
  process.on('message', (request: HostRequest) => {
    for (const [name, value] of Object.entries(request.env)) process.env[name] = value;
    run(request).then(send, (error: unknown) => {
      console.error(error);
      send?.('declined');
    });
  });
}

/** A reporter reads its orders as it loads, so each run must load it again. Gives its absolute path. */
export function forgetReporter({ cache }: NodeJS.Require, reporter: string): string {
  const file = packagePath(reporter);
  Reflect.deleteProperty(cache, file);
  return file;
}

/** What the reporter has written in this run. */
export function eventsSoFar(): RunEvent[] {
  return readEvents(path.dirname(process.env.HEAL_ORDERS ?? ''));
}
