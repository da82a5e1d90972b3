// An existing test is held to a lower bar than a new one: it stays if it guards anything that a user could see.
import type { RunAssertion } from '../../languages/assertions/observe.ts';
import { commentsAround, remarksOf } from '../../languages/comments.ts';
import type { ExaminedTest } from '../gate/gate.ts';
import { KEEP_COMMENT, plainWords, promisesNoError } from '../gate/wording.ts';

const OBSERVABLE: Record<NonNullable<RunAssertion['observable']>, string> = {
  argument: 'Its spy is handed to the code, so the calls are that code’s output.',
  boundary: 'It checks what the code sends through a patched boundary, which is that code’s output.',
  order: 'It checks the order of calls.',
  output: 'Its spy stands for the console, a log, a process or the network, so the calls are output.',
};

const CONTRACT =
  /\b(architecture|layering|licen[cs]e|copyright|security|secrets?|forbid\w*|banned|generated|golden|in sync|up to date|shebang|version|(not|never|no) (\w+ )?(imports?|depend\w*))\b/;
const SMOKE =
  /\b(smoke|concurren\w+|issues?[ /#]*\d+|panic|crash|regression|ignores? (invalid|errors?|malformed|missing|no)|tolerates?|twice|idempotent|overflow|compiles?|type ?checks?|importable|imports|deadlock\w*|data race|leaks?|segfault|terminates|infinite loop)\b/;
const BENCHMARK = /\b(performance|perf|bench(mark)?s?)\b/;
const EQUALITY = /\b(eq|equal(s|ity)?|reflexiv\w+)\b/;
const GUARD = /assert|^_*(ensure|validate|verify|must)/i;

/** Why a test that the gate rejects is worth keeping, if it is. */
export function reasonToRetain(test: ExaminedTest): string | undefined {
  const { declaration, observation, verdict } = test;
  const { checks } = observation;
  const has = (kind: RunAssertion['kind']): boolean => checks.some((check) => check.kind === kind);
  const title = plainWords(declaration.name);
  if (checks.length === 0) return reasonWithoutChecks(test);
  if (verdict.rule === 'reads_source') {
    if (has('value') || has('error')) return 'It also checks what the code does.';
    return CONTRACT.test(title) ? 'It guards a rule about the text of the code.' : undefined;
  }
  const observable = checks.find((check) => check.observable)?.observable;
  if (observable) return OBSERVABLE[observable];
  if (checks.some(({ why }) => why === 'itself') && EQUALITY.test(title))
    return 'It checks that a value equals itself, which the code defines.';
  return has('quiet') ? 'It checks that the code accepts its input.' : undefined;
}

function reasonWithoutChecks({ declaration, observation }: ExaminedTest): string | undefined {
  const { runsCode, subjects, startsApplication } = observation;
  const { name, suites, skipped, conditional } = declaration;
  const isOff = skipped && !conditional;
  if (startsApplication)
    return 'It starts the whole application, so it checks the wiring and the queries that it runs.';
  if (!runsCode) return isOff ? 'It is a skipped placeholder.' : undefined;
  if (isOff && BENCHMARK.test(plainWords([...suites.map((suite) => suite.name), name].join(' '))))
    return 'It is a benchmark that is run by hand.';
  if (subjects.some((subject) => GUARD.test(subject.name)))
    return 'It checks that a validation in the code accepts its input.';
  const words = `${name}\n${remarksOf(declaration)}`;
  return promisesNoError(words) || SMOKE.test(plainWords(name)) || /\b(smoke|regression) test/i.test(words)
    ? 'It says that running to the end is what it checks.'
    : undefined;
}

/** The reason in a `heal:keep` comment in or above the test, or above one of its suites. */
export function reasonToSuppress({ declaration }: ExaminedTest): string | undefined {
  const pragma = KEEP_COMMENT.exec([remarksOf(declaration), ...declaration.suites.map(commentsAround)].join('\n'));
  return pragma ? pragma[1] || pragma[2] || 'No reason is given.' : undefined;
}
