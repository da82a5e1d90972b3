import { stripVTControlCharacters } from 'node:util';
import type { ProcessResult } from '../system/process.ts';

const LINES_KEPT = 30;
const CHARACTERS_KEPT = 4000;

/** The last lines that a program printed on each stream, without colours. */
export function endOfOutput({ stdout, stderr }: ProcessResult): string {
  const endOf = (text: string): string =>
    stripVTControlCharacters(text).trim().split('\n').slice(-LINES_KEPT).join('\n').slice(-CHARACTERS_KEPT);
  return `${endOf(stdout)}\n${endOf(stderr)}`.trim();
}

/** The start of a long message or value, without colours. */
export function excerpt(text: string): string {
  const plain = stripVTControlCharacters(text).trim();
  return plain.length > CHARACTERS_KEPT ? `${plain.slice(0, CHARACTERS_KEPT)}…` : plain;
}
