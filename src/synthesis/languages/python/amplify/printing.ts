// A draft and its verdict as a finished test, in the manner of its file.
import { cleanUpOf, preludeOf, resultNameOf } from '../../../amplify/afterwards.ts';
import { type Draft, linesOf, type Seed, textOf } from '../../../amplify/draft.ts';
import type { Fact, Verdict } from '../../../amplify/facts.ts';
import { partsOf, stringValue, type Value } from '../../../model/values.ts';
import type { Accessor } from '../../../oracle/checks.ts';
import { PythonCatalogue } from '../catalogue.ts';
import { checksOf, type Framework, patternOf, PYTEST, UNITTEST, UNITTEST_CHECK } from '../writing/assertions.ts';
import { keywordOf, sourceOf } from '../writing/source.ts';
import { declarationOf, INDENT, RULES } from './candidate.ts';
import { mentions, withoutUnused } from './unused.ts';

const NO_TYPES = new PythonCatalogue();

export const literalOf = (value: Value): string => sourceOf(value, NO_TYPES);

/** `requoted` gives what heal wrote the file's own quotes. */
export function testOf(draft: Draft, verdict: Verdict, name: string, requoted: (line: string) => string): string {
  const framework = frameworkOf(draft.seed);
  // Django's own assertion also holds the status to 200.
  const isPage =
    draft.seed.file.text.includes('self.assertContains(') &&
    verdict.facts.some(({ sighting, value }) => sighting.sort === 'status' && literalOf(value) === '200');
  const inIdiom = (check: string): string =>
    isPage
      ? check.replace(
          /^self\.assert(Not)?In\((.*), (\w+)\.(text|content\.decode\(\))\)$/,
          'self.assert$1Contains($3, $2)',
        )
      : check;
  const checks = [
    ...preludeOf(draft, verdict, RULES),
    ...verdict.facts
      .flatMap((fact) => checksFor(fact, verdict.facts, framework))
      .map(inIdiom)
      .map(requoted),
  ];
  const paragraphs = [
    actOf(draft, verdict, checks.join(), framework, requoted),
    checks,
    cleanUpOf(draft, RULES),
  ].filter(({ length }) => length > 0);
  const { heading, setUp, depth } = withoutUnused(draft, paragraphs.flat());
  const isSetApart = setUp.length > 0 && setUp.at(-1)?.closer === undefined;
  const last = (isSetApart ? '\n' : '') + paragraphs.map((lines) => lines.join('\n')).join('\n\n');
  const body = linesOf([...setUp, { text: last, depth }], INDENT);
  return [...declarationOf(heading, name), ...body.map((line) => line && INDENT + line)].join('\n');
}

function frameworkOf({ test, file, madeUp }: Seed): Framework {
  const owner = test.suites.at(-1)?.node.text ?? '';
  if (!madeUp) return UNITTEST_CHECK.test(owner) ? UNITTEST : PYTEST;
  const isPlain = /\n\s+assert /.test(file.text) && !UNITTEST_CHECK.test(file.text);
  return /^class \w+\(.*Test/m.test(owner) && !isPlain ? UNITTEST : PYTEST;
}

function actOf(
  draft: Draft,
  { thrown }: Verdict,
  checks: string,
  framework: Framework,
  requoted: (line: string) => string,
): string[] {
  const call = `${draft.act.isAwaited ? 'await ' : ''}${draft.act.expression}`;
  if (thrown) {
    const isNamed = mentions(textOf(draft), thrown.name);
    const type = isNamed ? thrown.name : (thrown.reference ?? thrown.name);
    const head = requoted(`with ${framework.raises(type, patternOf(thrown.message))}:`);
    return [head, call.replace(/^/gm, INDENT)];
  }
  const name = resultNameOf(draft);
  return [checks.split(/\W+/).includes(name) ? `${name} = ${call}` : call];
}

function checksFor(fact: Fact, all: Fact[], framework: Framework): string[] {
  const { sighting, path, value } = fact;
  const { expression, phrase } = sighting;
  if (phrase)
    return [framework.contains(expression, literalOf(stringValue(phrase)), value.kind === 'boolean' && value.value)];
  if (sighting.sort !== 'calls') return checksOf(expression, value, framework, NO_TYPES, path);
  // A call is the pair of its arguments and its keywords.
  const [call, half, ...inner] = path as [Accessor, ...Accessor[]];
  const count = sighting.value.kind === 'list' ? sighting.value.items.length : 0;
  if (call.kind !== 'item') {
    const others = all.filter((other) => other.sighting === sighting && other !== fact);
    if (others.length > 0 && others.every((other) => other.path.length === 1)) return [];
    const word = ['not_called', 'called_once'][count];
    return [word ? `${expression}.assert_${word}()` : framework.equal(`${expression}.call_count`, literalOf(value))];
  }
  if (half?.kind === 'item') {
    const one = count === 1 ? 'call_args' : `call_args_list[${call.index}]`;
    return checksOfPassed(`${expression}.${one}.${half.index === 0 ? 'args' : 'kwargs'}`, inner, value, framework);
  }
  const [args, named] = partsOf(value);
  if (!args || named?.kind !== 'record') return [];
  const passed = [
    ...partsOf(args).map(literalOf),
    ...named.fields.map(([name, part]) => keywordOf(name, literalOf(part))),
  ];
  return [`${expression}.${count === 1 ? 'assert_called_once_with' : 'assert_any_call'}(${passed.join(', ')})`];
}

/** Of a command line, a word matters and its place does not. */
function checksOfPassed(passed: string, path: Accessor[], value: Value, framework: Framework): string[] {
  const [argument, word, deeper] = path;
  return argument?.kind === 'item' && word?.kind === 'item' && !deeper && value.kind === 'string'
    ? [framework.contains(`${passed}[${argument.index}]`, literalOf(value), true)]
    : checksOf(passed, value, framework, NO_TYPES, path);
}
