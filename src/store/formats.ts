import { HealError } from '../system/errors.ts';

/** Reading a later format as ours could give wrong answers, and writing it back would lose data. */
export function refuseNewerFormat(file: string, version: unknown, known: number): void {
  if (typeof version === 'number' && version > known) {
    throw new HealError('newer_format', `${file} was written by a newer heal.`, 'Upgrade heal.');
  }
}
