const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const pending: (() => void)[] = [];

/**
 * Runs `cleanUp` when heal ends, also by Ctrl-C, SIGTERM or SIGHUP, newest first. It must be synchronous.
 * The function that is returned withdraws it.
 */
export function onExit(cleanUp: () => void): () => void {
  if (pending.length === 0) listen('on');
  pending.push(cleanUp);
  return () => {
    const index = pending.indexOf(cleanUp);
    if (index === -1) return;
    pending.splice(index, 1);
    if (pending.length === 0) listen('off');
  };
}

function listen(method: 'on' | 'off'): void {
  process[method]('exit', cleanUpAll);
  for (const signal of SIGNALS) process[method](signal, endBySignal);
}

function cleanUpAll(): void {
  for (const cleanUp of pending.splice(0).reverse()) {
    try {
      cleanUp();
    } catch {
      // One failure must not keep the others from running.
    }
  }
}

/** Dying of the same signal tells a calling shell to stop its loop too. */
function endBySignal(signal: NodeJS.Signals): void {
  cleanUpAll();
  listen('off');
  process.kill(process.pid, signal);
}
