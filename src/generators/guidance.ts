// What a brief asks for. Each rule stands for a check that the drain makes, so a generator can pass at the first try.
import type { Config } from '../config/schema.ts';
import type { Brief } from './brief.ts';

const ANGLES = [
  'The contract: what callers rely on, as the name, types, docs and callers describe it.',
  'The boundaries: each side of every comparison, empty and extreme input, and each error that the code raises.',
];

const PROPERTIES =
  'Properties: what holds for every input, such as a round trip or an invariant, on a few fixed inputs.';

const ONLY_TESTS =
  'Change only test files and fixtures. You may add imports, helpers and tests, but leave every existing test, ' +
  'hook, helper and snapshot as it is, and add no hook or mock that reaches one. Any other change discards your work.';

export const RULES: Record<Brief['action'], string[]> = {
  generate: [
    ONLY_TESTS,
    'Assert on a result, a change of state or an error. A test is dropped if it checks only calls to mocks, only ' +
      'that a value exists or has a type, nothing that could be false, or the text of the code.',
    'Give each test one behaviour and a name that says it. It must fail when a fault is put into the target, and ' +
      'catch one that no other test does.',
    'Expect what the code is meant to do. If it does something else, let the test fail: a person will look at it.',
    'Use the public interface only: no private members, no new exports. Mock only at I/O.',
    'Seed randomness and freeze time. No sleeps, fixed ports, snapshots or skips.',
  ],
  repair: [
    ONLY_TESTS,
    'Mend imports, set-up, types and waits. Keep every assertion, its subject and its expected value as they are.',
    'Do not skip or delete a test, and put no assertion behind a condition or a try. Such a repair is reverted.',
  ],
};

export function anglesFor(effort: Config['tests']['effort']): string[] {
  return effort === 'high' ? [...ANGLES, PROPERTIES] : ANGLES;
}
