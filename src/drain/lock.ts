import { stateFile } from '../store/state.ts';
import { HealError } from '../system/errors.ts';
import { tryLock } from '../system/lock.ts';
import type { Repository } from '../system/repository.ts';

/** One drain at a time in a working tree. Gives the way to release it. */
export function lockDrain(repository: Repository): () => void {
  const { release, holder } = tryLock(stateFile(repository, 'drain.lock'));
  if (release) return release;
  throw new HealError(
    'drain_running',
    `Another \`heal tests\` is running in this working tree, as process ${holder}.`,
    'Wait for it to end, or stop it.',
  );
}
