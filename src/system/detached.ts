import { spawn } from 'node:child_process';
import { childEnvironment } from './environment.ts';
import { packagePath } from './paths.ts';

/** Starts one of heal's own `*.entry.ts` programs, which outlives this process. */
export function startDetached(entry: string, cwd: string): void {
  // git waits for every process that holds one of a hook's streams.
  const options = { cwd, env: childEnvironment(), detached: true, stdio: 'ignore', windowsHide: true } as const;
  spawn(process.execPath, [packagePath(`dist/${entry}.cjs`)], options)
    .on('error', () => undefined)
    .unref();
}
