// Services run from a copy of their own, so that nothing they write is taken for a test, or lands in the user's tree.
import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import type { Socket } from 'node:net';
import path from 'node:path';
import type { Project } from '../../config/project.ts';
import { currentSignal } from '../../system/cancellation.ts';
import { childEnvironment } from '../../system/environment.ts';
import { HealError } from '../../system/errors.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import { onExit } from '../../system/on-exit.ts';
import { startProcess } from '../../system/process.ts';
import { throwIfEnded } from '../../system/scope.ts';
import { openConfinement } from '../confinement/confinement.ts';
import { endOfOutput } from '../output.ts';
import { createScratch } from '../scratch/scratch.ts';
import type { Services } from './find.ts';

const UP_LIMIT_MS = 10 * 60_000;
const DOWN_LIMIT_MS = 2 * 60_000;

/** Reports the command's exit status and stays, so that what it left in the background lives until heal ends the group. */
const HOLDER = 'sh -c "$1" >"$2" 2>&1 </dev/null; echo $?; read -r _';
/** Its input closes without a word when heal dies of a SIGKILL, which no handler sees. */
const UNDERTAKER = 'read -r _ || sh -c "$1"';

const MENDS = {
  compose: 'Check that Docker runs, has the compose plug-in, and that the ports are free.',
  other: 'Fix tests.services.up in heal.toml. It must exit with 0 once the services are ready, and leave them running.',
};

/** The function that is returned stops them, and gives the output of a `down` that fails. They also stop when the call ends. */
export async function startServices(
  project: Project,
  { source, up, down }: Services,
): Promise<() => string | undefined> {
  if (up === null) return () => undefined;
  // The user's own command needs their rights. A container must not be given their data folder.
  const scratch = await createScratch(project, await openConfinement(project, { unconfined: true }), false);
  currentSignal()?.throwIfAborted();
  throwIfEnded();
  const log = path.join(scratch.cache, 'services.log');
  const options = {
    cwd: scratch.root,
    env: { ...childEnvironment(), PWD: scratch.root, ...project.config.tests.services.env },
  };
  const undertaker = spawn('sh', ['-c', UNDERTAKER, 'sh', down ?? ':'], {
    ...options,
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  undertaker.unref();
  (undertaker.stdin as Socket).unref();
  const holder = startProcess('sh', ['-c', HOLDER, 'sh', up, log], options);
  const stop = (): string | undefined => {
    withdraw();
    const output = fs.openSync(log, 'w');
    const { status } = spawnSync('sh', ['-c', down ?? ':'], {
      ...options,
      stdio: ['ignore', output, output],
      timeout: DOWN_LIMIT_MS,
    });
    fs.closeSync(output);
    undertaker.kill('SIGKILL');
    holder.stop();
    const words = outputIn(log);
    scratch.remove();
    return status === 0 ? undefined : words;
  };
  const withdraw = onExit(stop);
  const status = await new Promise<string>((resolve) => {
    holder.child.stdout?.once('data', (text: string) => resolve(text.trim()));
    void Promise.allSettled([holder.finished]).then(() => resolve('a signal'));
    setTimeout(resolve, UP_LIMIT_MS, '').unref();
  });
  if (status === '0') return stop;
  const words = outputIn(log);
  stop();
  const ending = status === '' ? 'had not ended after ten minutes' : `ended with ${status}`;
  const message = `The services did not start: \`${up}\` ${ending}.\n${words}`.trim();
  throw new HealError('services_failed', message, source === 'compose' ? MENDS.compose : MENDS.other);
}

function outputIn(log: string): string {
  return endOfOutput({ stdout: readTextOrEmpty(log), stderr: '' });
}
