import type { Term } from '../../languages/edits/term.ts';
import { sharedStart } from '../../system/wording.ts';
import { type Difference, pairInOrder, pairUp } from './difference.ts';
import { type VetReport, type VetRule, excerpt } from './report.ts';
import type { Unit } from './units.ts';

/** The failure that a repair answers. */
export interface RepairedFailure {
  category?: string | undefined;
  /** The value that the failed assertion expected, as the runner printed it. */
  expected?: string | undefined;
}

/** One unit, before and after. */
export interface TestEdit {
  was: Unit;
  now: Unit;
  /** Undefined for everyday work, which may add and rearrange what it likes. */
  repair: RepairedFailure | undefined;
}

export interface Concern {
  verdict: VetReport['verdict'];
  rule: VetRule;
  /** Such as "expected value change". */
  what: string;
  edit: TestEdit;
  before: Term | undefined;
  after: Term | undefined;
}

export function rejected(edit: TestEdit, rule: VetRule, what: string, before?: Term, after?: Term): Concern {
  return { verdict: 'reject', rule, what, edit, before, after };
}

export function held(...parts: Parameters<typeof rejected>): Concern {
  return { ...rejected(...parts), verdict: 'needs_human' };
}

/** Only a repair has to keep the order of what stands in one place. */
export function unchanged<Item>(
  edit: TestEdit,
  itemsOf: (unit: Unit) => Item[],
  placeOf: (item: Item) => string,
  valueOf: (item: Item) => string,
): Difference<Item> {
  const [old, now] = [itemsOf(edit.was), itemsOf(edit.now)];
  return edit.repair
    ? pairInOrder(old, now, placeOf, valueOf)
    : pairUp(old, now, (item) => `${placeOf(item)}\0${valueOf(item)}`);
}

export function reportOf({ verdict, rule, what, edit: { was, now }, before, after }: Concern): VetReport {
  const { code, test = was.test } = now;
  const [old = '', next = ''] = withoutSharedStart([before, after].map((term) => excerpt(term?.text ?? '', Infinity)));
  const line = after?.line ?? Math.min(lineOfRemoval(was, now, before), now.test?.endLine ?? Infinity);
  const change = rule === 'test_removed' && !before ? `"${test?.name}"` : [old, next].filter(Boolean).join(' -> ');
  const report = `${what}${verdict === 'reject' ? '' : ' needs a human'}: ${change}`;
  return { file: code.path, line, verdict, rule, ...(test && { test: test.name }), before: old, after: next, report };
}

/** Where it would stand in the test as it is now. */
function lineOfRemoval(was: Unit, now: Unit, before: Term | undefined): number {
  const shift = was.test && now.test ? now.test.line - was.test.line : 0;
  return (before?.line ?? was.test?.line ?? 1) + shift;
}

const WIDTH = 120;

/** Long code is shown from just before its first difference. */
function withoutSharedStart([a = '', b = '']: string[]): string[] {
  const shared = sharedStart(a, b);
  const from = shared > WIDTH - 30 ? shared - 30 : 0;
  return [a, b].map((text) => excerpt(from > 0 ? `…${text.slice(from)}` : text, WIDTH));
}
