import type { Target } from '../../targets/target.ts';
import type { Mutant } from '../mutants/mutants.ts';
import type { ValueCard } from './card.ts';

export type ProofTarget = Pick<Target, 'target' | 'file' | 'symbol' | 'lines'> & Partial<Pick<Target, 'gaps'>>;

/** Of one file. */
export type FileTargets = [ProofTarget, ...ProofTarget[]];

/** A test that is written in the scratch copy. */
export interface CandidateTest {
  file: string;
  /** As it is declared. The file's path stands for all the tests of a file that heal cannot read. */
  name: string;
  /** The first and the last. Undefined for a test that only the runner sees. */
  lines: [number, number] | undefined;
  /** The target that it was written for. Without one, it is tried on each. */
  target?: string | undefined;
  /** The ids of the mutants that its generator saw it catch. */
  leads?: string[] | undefined;
}

type RejectionCode =
  'flaky' | 'confined' | 'no_credible_regression' | 'covered_elsewhere' | 'suite_not_asked' | 'duplicate_protects';

export type ProofVerdict =
  | { verdict: 'keep'; target: string; card: ValueCard; reason?: 'unproven'; detail?: string }
  | { verdict: 'reject'; reason: RejectionCode; detail: string };

export function rejected(reason: RejectionCode, detail: string): ProofVerdict {
  return { verdict: 'reject', reason, detail };
}

export function unstable(trouble: string): ProofVerdict {
  return rejected('flaky', `It does not pass every time. ${trouble}`);
}

export function proved(test: CandidateTest, target: ProofTarget, mutant: Mutant, whyNew: string): ProofVerdict {
  const card = cardFor(test, target, faultOf(target, mutant), whyNew);
  return { verdict: 'keep', target: target.target, card };
}

export function unproven(test: CandidateTest, target: ProofTarget, whyNew: string, detail: string): ProofVerdict {
  const card = cardFor(test, target, `unproven, as no mutant of ${placeOf(target, target.lines[0])} was tried`, whyNew);
  return { verdict: 'keep', target: target.target, card, reason: 'unproven', detail };
}

export function faultOf(target: ProofTarget, { line, description }: Mutant): string {
  return `${placeOf(target, line)}: ${description}`;
}

function placeOf({ file, symbol }: ProofTarget, line: number): string {
  return `${file}:${line}${symbol === null ? '' : ` in ${symbol}`}`;
}

function cardFor(
  { name }: CandidateTest,
  { file, symbol }: ProofTarget,
  fails_when: string,
  why_new: string,
): ValueCard {
  const title = /\s/.test(name) ? name : inWords(name.replace(/^test_*(?=.)/i, ''));
  const subject = symbol ?? file;
  const protects = title.includes(inWords(subject)) || title.includes(subject) ? title : `${subject}: ${title}`;
  return { protects, fails_when, why_new, seam: 'none' };
}

function inWords(identifier: string): string {
  return identifier
    .replace(/([a-z\d])(?=[A-Z])/g, '$1 ')
    .replace(/_+/g, ' ')
    .toLowerCase();
}
