// From what a test checks to its verdict. The same rules serve every language.
import type { Hollow } from '../../languages/assertions/dialect.ts';
import type { RunAssertion, TestTrace } from '../../languages/assertions/observe.ts';
import type { Rule, TestVerdict } from './verdict.ts';
import { promisesNoError, speaksOfBoundary } from './wording.ts';

type Judgement = Pick<TestVerdict, 'verdict' | 'stars' | 'rule' | 'reason'>;

const HOLLOW: Record<Exclude<Hollow, 'unreachable'>, string> = {
  literals: 'checks only values that the test wrote itself',
  itself: 'compares a value with itself',
  always_true: 'is true whatever the code does',
  tuple: 'asserts a tuple, which is always true',
  stub: 'checks what a stub was told to return',
  swallowed: 'cannot fail the test, because its failure is caught and dropped',
  no_matcher: 'never calls a matcher',
  never_sent: 'is on a request that is never awaited, returned or ended',
  always_fails: 'fails whatever the code does',
  own_error: 'expects an error that the test throws itself',
};

/** `words` is what the test says of itself: its name, comments and docstring. */
export function judge({ checks, unseen, triesBoundary }: TestTrace, name: string, words: string): Judgement {
  const first = (kind: RunAssertion['kind']): RunAssertion | undefined => checks.find((check) => check.kind === kind);
  const source = first('source');
  if (source) return reject('reads_source', `Line ${source.line} checks the text of the code instead of running it.`);
  if (first('error')) return keep(3, 'It checks an error path.');
  if (first('value')) {
    return triesBoundary || speaksOfBoundary(name)
      ? keep(3, 'It checks a value at a boundary.')
      : keep(2, 'It checks a value or state.');
  }
  if (unseen !== undefined) return { verdict: 'unchecked', stars: 0, reason: `Not judged: ${unseen}.` };
  if (first('presence')) return keep(1, 'It checks only that something exists, has a type or succeeds.');
  if (first('quiet') && promisesNoError(words)) return keep(1, 'It checks only that nothing is thrown, as it says.');
  if (first('calls'))
    return reject('mock_only', 'It checks only calls to mocks, and nothing that the code returns or changes.');
  if (first('quiet'))
    return reject('no_assertion', 'It checks only that nothing is thrown, and does not say that this is the contract.');
  return judgeHollow(checks);
}

/** What completes in passing earns a star, but does not make up for an assertion that is hollow. */
function judgeHollow(checks: RunAssertion[]): Judgement {
  const hollow = checks.filter(({ kind }) => kind === 'hollow');
  const telling = hollow.find(({ why, marksArrival }) => why !== 'unreachable' && !marksArrival);
  if (!telling && checks.some(({ kind }) => kind === 'completion'))
    return keep(1, 'It checks only that the code runs to its end.');
  return reject('no_assertion', whyHollow(telling ?? hollow[0]));
}

function whyHollow(check: RunAssertion | undefined): string {
  if (!check?.why) return 'It asserts nothing.';
  if (check.why === 'unreachable') return 'It asserts nothing in the code that can be reached.';
  return `The assertion on line ${check.line} ${HOLLOW[check.why]}.`;
}

function keep(stars: 1 | 2 | 3, reason: string): Judgement {
  return { verdict: 'keep', stars, reason };
}

function reject(rule: Rule, reason: string): Judgement {
  return { verdict: 'reject', stars: 0, rule, reason };
}
