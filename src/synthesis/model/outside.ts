// No test may state a value from outside the repository. The search is kept from such files, and gets stand-ins for the rest.
import type { Outcome } from './cases.ts';

/** Stands for the user's name, the host's, the home folder and each secret variable. */
export const STAND_IN = 'healoutside';

export interface Outside {
  standIn: string;
  /** The real home folder. */
  home: string;
  /** What git ignores, by repository path. A folder ends in a slash. */
  ignored: string[];
  /** A pattern for the ignored files that may be read all the same: code that is built from the repository's. */
  built: string;
  /** The environment that the code sees. */
  variables: Record<string, string>;
}

/** An outcome that shows a stand-in, or one of these paths of the machine, can be no test. */
export function screened<Result extends Outcome>(outcome: Result, paths: string[]): Result {
  const shows = (value: unknown): boolean => {
    const text = JSON.stringify(value);
    return text.toLowerCase().includes(STAND_IN) || paths.some((path) => text.includes(path));
  };
  // What the code compares an input with becomes the next input.
  const compared = outcome.compared.filter((pair) => !shows(pair));
  const sought = outcome.sought?.filter((pair) => !shows(pair));
  const isSpoiled = shows([outcome.observed, outcome.thrown?.message]);
  return { ...outcome, compared, sought, ...(isSpoiled && { ending: 'unsteady', observed: [], thrown: undefined }) };
}

/** `file` is as the executor names it. */
export const readsOutside = (file: string): string =>
  `it reads ${file.replace(`/${STAND_IN}`, '~')} as it loads, which is no part of the repository`;
