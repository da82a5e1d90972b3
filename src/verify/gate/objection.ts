import type { Rule, TestVerdict } from './verdict.ts';

export interface GateObjection {
  reason: Rule | 'weak' | 'implementation_coupled';
  detail: string;
}

/** Why a test is not worth a proof, by its text alone. */
export function objectionTo({
  rule,
  reason,
  stars,
  checks_output,
  private_member,
}: TestVerdict): GateObjection | undefined {
  if (!checks_output && (rule || stars === 1)) return { reason: rule ?? 'weak', detail: reason };
  if (private_member === undefined) return undefined;
  return { reason: 'implementation_coupled', detail: `It reaches for the private member ${private_member}.` };
}
