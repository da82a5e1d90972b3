// A test's name from its words, in the form of its neighbours.
import type { Seed } from '../../../amplify/draft.ts';
import { snakeCase } from '../../../naming/identifiers.ts';

const MAX_NAME = 76;
const UNQUOTED = String.raw`(?:[^'"]|'[^']*'|"[^"]*")*?`;
const WORDS = new RegExp(
  `^(${UNQUOTED})(?: (?:from|in) (\\w+))?( (?:when|with|without|for|on|the second) .*?)?( \\(case \\d+\\))?$`,
);

/** What it tests comes first, or else `it` where most of its neighbours have it. A long one loses its earlier clauses. */
export function nameOf(words: string, seed: Seed, model: string): string {
  const [, outcome = words, named, scenario = '', count = ''] =
    WORDS.exec(words.replace(/^responds with/, 'returns')) ?? [];
  const usesIt = model.split('def test_it_').length * 2 > model.split('def test').length + 1;
  const subject = (seed.madeUp ? calleeOf(seed) : named?.replace(/^handle$/, '')) || (usesIt ? 'it' : '');
  const verb = outcome
    .replace(/^throws/, 'raises')
    .replace(/\bmock_|return_value\./, '')
    // A made-up value says only what it stands for.
    .replace(/b?['"]test-([\w-]+)['"]/, 'the $1')
    .replace(/^returns (\[?)123\]?$/, (_, list: string) => `returns the id${list && 's'}`);
  const last = scenario.replace(new RegExp(`^(?:${UNQUOTED} and )+`), ' when ');
  const names = [scenario, last, ''].map((clauses) => snakeCase(`test ${subject} ${verb}${clauses}`));
  const fitting = names.find(({ length }) => length <= MAX_NAME) ?? names[2]?.slice(0, MAX_NAME).replace(/_[^_]*$/, '');
  return snakeCase(`${fitting}${count}`);
}

/** What a driver calls: a function, or a request's method and the words of its path. */
function calleeOf({ test }: Seed): string {
  const act = test.callback?.childForFieldName('body')?.lastNamedChild?.text ?? '';
  const [, method, url] = /client\.(\w+)\((?:reverse\()?f?['"]([^'"]*)/.exec(act) ?? [];
  if (method)
    return `${method} ${
      url
        ?.match(/[a-z]{2,}/gi)
        ?.filter((word) => !/^(api|test)$/.test(word))
        .slice(-2)
        .join(' ') ?? ''
    }`;
  return /^(?:list\(|asyncio\.run\()?(?:\w+\.)?(?!call_command)(\w+)\(/.exec(act)?.[1] ?? '';
}
