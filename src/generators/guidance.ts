// What a brief asks for. Each rule stands for a check that the drain makes, so a generator can pass at the first try.
import type { Config } from '../config/schema.ts';
import type { Services } from '../runners/services/find.ts';
import { inlineCode } from '../system/markdown.ts';
import type { Brief, TestTier } from './brief.ts';

const ANGLES = [
  'The contract: what callers rely on, as the name, types, docs and callers describe it.',
  'The boundaries: each side of every comparison, empty and extreme input, and each error that the code raises.',
];

const PROPERTIES =
  'Properties: what holds for every input, such as a round trip or an invariant, on a few fixed inputs.';

const ONLY_TESTS =
  'Change only test files and fixtures. You may add imports, helpers and tests, but leave every existing test, ' +
  'hook, helper and snapshot as it is, and add no hook or mock that reaches one. Any other change discards your work.';

const WORTH =
  'Assert on a result, a change of state, an error, or the request or command that the code sends to a mock. ' +
  'A test is dropped if it checks only its own calls to a mock, only that a value exists or has a type, ' +
  'nothing that could be false, or the text of the code.';

const MANNERS = [
  'Use the public interface only: no private members, no new exports. Reach a private target through its callers. Mock only at I/O.',
  'Seed randomness and freeze time. No sleeps, fixed ports, snapshots or skips.',
];

const FOR_WRITTEN_CODE = [
  'Give each test one behaviour and a name that says it. It must fail when a fault is put into the target, and ' +
    'catch one that no other test does.',
  'Expect what the code is meant to do. If it does something else, let the test fail: a person will look at it.',
];

const FOR_UNWRITTEN_CODE = [
  'Give each test one behaviour and a name that says it. Expect only what the signature, contract and comments say.',
  'Each test must load, fail now, and pass once the code is written. Do not write the code, and do not expect its ' +
    '"not implemented" error.',
];

const FOR_REPAIRS = [
  'Fix imports, set-up, types, selectors and waits. Keep every assertion, its subject and its expected value as they are.',
  'Do not skip or delete a test, and put no assertion behind a condition or a try. Such a repair is reverted.',
];

const TIERS: Record<TestTier, string[]> = {
  unit: [],
  integration: [
    'Run the real collaborators, with files in a temporary folder. Each test makes its own data and removes it.',
  ],
  e2e: [
    'Drive the running application as a user would, and import none of its code. The runner starts it.',
    'Find elements by role, label or test id, and check their text with assertions that wait.',
  ],
};

const INLINE = "The source's `#[cfg(test)]` module counts as a test file. Add one if there is none.";

const OWN_COMMAND =
  'The test command must report each new test by its own name, with no change to the build. If it would not find a ' +
  'new file, add to one that it runs.';

/** `isInline` says that the tests go into the source's own file. */
export function rulesFor(brief: Pick<Brief, 'action' | 'specification' | 'test_command'>, isInline: boolean): string[] {
  const places = [ONLY_TESTS, ...(isInline ? [INLINE] : []), ...(brief.test_command === null ? [] : [OWN_COMMAND])];
  if (brief.action === 'repair') return [...places, ...FOR_REPAIRS];
  return [...places, WORTH, ...(brief.specification ? FOR_UNWRITTEN_CODE : FOR_WRITTEN_CODE), ...MANNERS];
}

/** It names the variables and never gives their values, which may hold a password. */
export function settingFor(tier: TestTier, services: Services | null): string[] {
  if (tier === 'unit' || !services) return TIERS[tier];
  const listed = (names: string[]): string => names.map(inlineCode).join(', ');
  const { source, names, env } = services;
  return [
    ...TIERS[tier],
    source === 'testcontainers'
      ? 'Start the services that a test needs with testcontainers, which the project depends on.'
      : `Real services${names.length > 0 ? ` (${listed(names)})` : ''} run while heal runs the tests. Use them, and do not mock or start them.`,
    ...(env.length > 0 ? [`Read their addresses from the environment: ${listed(env)}.`] : []),
  ];
}

export function anglesFor(effort: Config['tests']['effort']): string[] {
  return effort === 'high' ? [...ANGLES, PROPERTIES] : ANGLES;
}
