import { unlessThrown } from './errors.ts';
import { type CallScope, currentScope } from './scope.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

interface ExitHook {
  cleanUp: () => void;
  scope: CallScope | undefined;
}

const hooks = new Set<ExitHook>();

/**
 * Runs `cleanUp` when the call ends, or else when heal does, also by Ctrl-C, SIGTERM or SIGHUP, newest first. It must
 * be synchronous. The function that is returned withdraws it.
 */
export function onExit(cleanUp: () => void): () => void {
  const hook = { cleanUp, scope: currentScope() };
  if (hooks.size === 0) listen('on');
  hooks.add(hook);
  return () => withdraw(hook);
}

export function runExitHooksOf(scope: CallScope): void {
  run([...hooks].filter((hook) => hook.scope === scope));
}

function withdraw(hook: ExitHook): void {
  if (hooks.delete(hook) && hooks.size === 0) listen('off');
}

function listen(method: 'on' | 'off'): void {
  process[method]('exit', runAll);
  for (const signal of SIGNALS) process[method](signal, endBySignal);
}

/** The handlers stay until the last is done, so that a second Ctrl-C does not cut the clean-up short. */
function run(due: ExitHook[]): void {
  for (const hook of due.toReversed()) {
    // One failure must not keep the others from running.
    if (hooks.has(hook)) unlessThrown(hook.cleanUp);
    withdraw(hook);
  }
}

function runAll(): void {
  run([...hooks]);
}

/** Dying of the same signal tells a calling shell to stop its loop too. */
function endBySignal(signal: NodeJS.Signals): void {
  runAll();
  listen('off');
  process.kill(process.pid, signal);
}
