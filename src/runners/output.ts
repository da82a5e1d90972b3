import { stripVTControlCharacters } from 'node:util';
import { masked } from '../system/masking.ts';
import type { ProcessResult } from '../system/process.ts';

const LINES_KEPT = 30;
const CHARACTERS_KEPT = 4000;

/** The last lines that a program printed on each stream, without colours or secrets. */
export function endOfOutput({ stdout, stderr }: Pick<ProcessResult, 'stdout' | 'stderr'>): string {
  const endOf = (text: string): string =>
    masked(
      stripVTControlCharacters(text)
        .trim()
        .split('\n')
        .slice(-LINES_KEPT)
        .join('\n')
        .slice(-2 * CHARACTERS_KEPT),
    ).slice(-CHARACTERS_KEPT);
  return `${endOf(stdout)}\n${endOf(stderr)}`.trim();
}

/** The start of a long message or value, without colours or secrets. */
export function excerpt(text: string): string {
  const plain = masked(
    stripVTControlCharacters(text)
      .trim()
      .slice(0, 4 * CHARACTERS_KEPT),
  );
  return plain.length > CHARACTERS_KEPT ? `${plain.slice(0, CHARACTERS_KEPT)}…` : plain;
}
