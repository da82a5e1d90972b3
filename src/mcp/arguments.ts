// The arguments that tools share, and the check that a path stays in the repository.
import path from 'node:path';
import * as z from 'zod';
import { HealError } from '../system/errors.ts';
import { leadsOut, toRepoPath } from '../system/paths.ts';

const LONGEST_TEXT = 4096;
const MOST_ITEMS = 200;
const LONGEST_BUDGET_SECONDS = 24 * 3600;

export const text = z
  .string()
  .min(1, 'It is empty. Leave the argument out, or give it a value.')
  .max(LONGEST_TEXT)
  .refine((typed) => !typed.includes('\0'), 'It holds a NUL character. Take that out.');

export const texts = z.array(text, 'It must be a list of strings, such as ["src/cart.ts"].').max(MOST_ITEMS);

export const count = z.int('It must be a whole number from 1 up.').min(1).max(10_000);

export const seconds = z.number('It must be a number of seconds, such as 120.').positive().max(LONGEST_BUDGET_SECONDS);

export const SELECTION = {
  scopes: texts.optional().describe('Files, folders, PATH:SYMBOL or finding ids. Default: the whole repository.'),
  changed: z.boolean().optional().describe('Only functions changed on this branch or in the working tree.'),
  base: text.optional().describe('Only functions changed since HEAD parted from this commit.'),
};

/** Throws for a path, or the path in a PATH:SYMBOL, that leads out of the working tree, also through a link. */
export function keepInside(root: string, ...given: (string | string[] | undefined)[]): void {
  for (const typed of given.flatMap((each) => each ?? [])) {
    const places = [typed, ...[...typed.matchAll(/:/g)].map(({ index }) => typed.slice(0, index))];
    const isOutside = (place: string): boolean =>
      toRepoPath(root, place)?.split('/').includes('.git') || leadsOut(root, path.resolve(root, place));
    if (!places.some(isOutside)) continue;
    throw new HealError(
      'outside_repository',
      `${typed} leads outside the working tree.`,
      `Name a path in ${root}, from its root.`,
    );
  }
}
