// A draft and its verdict as a finished test, in the manner of its file.
import type { Accessor } from '../../../oracle/checks.ts';
import { cleanUpOf, preludeOf, resultNameOf } from '../../../amplify/afterwards.ts';
import { type Draft, linesOf, type Seed, type Step } from '../../../amplify/draft.ts';
import { type Fact, isCount, type Verdict } from '../../../amplify/facts.ts';
import { partsOf } from '../../../model/values.ts';
import { quoted, sourceOf } from '../writing/values.ts';
import { RULES } from './candidate.ts';
import { checksOfScreen } from './dom/checks.ts';
import type { Hand } from './hand.ts';
import { mergedCheckOf } from './merging.ts';

export function testOf(draft: Draft, verdict: Verdict, title: string, hand: Hand): string {
  const { heading, setUp, depth } = draft;
  const { semicolon, indent, quote } = hand.style;
  const ended = (lines: string[]): string[] => lines.map((line) => line.replace(/;?$/, semicolon));
  const checks = [
    ...preludeOf(draft, verdict, RULES),
    ...checksOfScreen(verdict.facts, hand),
    ...checksOf(verdict.facts, hand),
  ];
  const paragraphs = [actOf(draft, verdict, checks.join(), hand), checks, cleanUpOf(draft, RULES)].filter(
    ({ length }) => length > 0,
  );
  const isSetApart = setUp.length > 0 && setUp.at(-1)?.closer === undefined;
  const last = (isSetApart ? '\n' : '') + paragraphs.map((lines) => ended(lines).join('\n')).join('\n\n');
  const body = linesOf([...withoutUnusedNames(setUp, last), { text: last, depth }], indent);
  const words = new Set(body.join('\n').match(/[\w$]+/g));
  const isTap = hand.style.dialect === 'tap';
  const isAsync = words.has('await') || (isTap && isAsyncSeed(draft.seed));
  // tap would also end a test when its promise settles, but a project's parser may be older than `async`.
  if (isTap && !isAsync) {
    const [context = 't'] = heading.parameters[0]?.match(/[\w$]+/) ?? [];
    body.push(`${context}.end()${semicolon}`);
    words.add(context);
  }
  const used = heading.parameters.findLastIndex((parameter) =>
    parameter.match(/[\w$]+/g)?.some((name) => words.has(name)),
  );
  const parameters = heading.parameters.slice(0, used + 1).join(', ');
  const list = heading.tail === 'bare' && parameters ? parameters : `(${parameters})`;
  const start = `${isAsync ? 'async ' : ''}${heading.tail === 'function' ? `function ${list}` : `${list} =>`}`;
  return [
    `${heading.opener}(${quoted(title, quote)}, ${start} {`,
    ...body.map((line) => line && indent + line),
    `})${semicolon}`,
  ].join('\n');
}

/** A driver writes every seed `async`, whatever the project's parser knows. */
const isAsyncSeed = ({ test, madeUp }: Seed): boolean => !madeUp && /^async\b/.test(test.callback?.text ?? '');

/** A stub that only the seed's assertions looked at needs no variable. */
const withoutUnusedNames = (steps: Step[], last: string): Step[] =>
  steps.map((step, at) => {
    const later = [...steps.slice(at + 1).map(({ text, closer = '' }) => `${text}\n${closer}`), last]
      .join('\n')
      .split(/[^\w$.]+/);
    const isUsed = later.some((path) => path.replace(/^\.{3}/, '').split('.')[0] === step.binds);
    return step.act?.binding?.isNew && !isUsed
      ? { ...step, text: step.text.replace(/^\w+ [\w$]+(:[^=]+)? =\s+/, '') }
      : step;
  });

function actOf(
  draft: Draft,
  { thrown, isAwaited }: Verdict,
  checks: string,
  { assertions, knows, pen }: Hand,
): string[] {
  const { expression, binding } = draft.act;
  if (thrown?.fields) return [assertions.failsWith(expression, isAwaited, sourceOf(thrown.fields, pen))];
  if (expression.startsWith('renderHook(') && !thrown && !binding)
    return [`${/\bresult\b/.test(checks) ? 'const { result } = ' : ''}${expression}`];
  if (/^act\(\(/.test(expression) && !thrown) return [expression];
  if (thrown) {
    const type = thrown.name !== 'Error' && knows(thrown.name) ? thrown.name : undefined;
    const isBuiltIn = type !== undefined && type in globalThis;
    return assertions.fails({
      call: expression,
      isAsync: isAwaited,
      type,
      isBuiltIn,
      message: thrown.message,
      byFirstLine: true,
    });
  }
  const name = resultNameOf(draft);
  const keeping = checks.split(/[^\w$]+/).includes(name) ? `${binding?.isNew === false ? '' : 'const '}${name} = ` : '';
  return [`${keeping}${isAwaited ? 'await ' : ''}${expression}`];
}

function checksOf(facts: Fact[], hand: Hand): string[] {
  const { assertions, pen } = hand;
  const bodies = facts.filter(({ sighting }) => sighting.sort === 'body' && sighting.expression.startsWith('await'));
  const holdsBody = bodies.length > 1 || bodies.some(({ path, sighting }) => path.length > 0 || sighting.phrase);
  return facts.flatMap((fact) => {
    const { sighting, path, value } = fact;
    if (sighting.element) return [];
    const kin = facts.filter((other) => other.sighting === sighting);
    const merged = mergedCheckOf(kin, hand);
    if (merged) return fact === kin[0] ? [merged] : [];
    if (sighting.sort === 'calls') return checksOfCalls(fact, facts, hand);
    const isHeld = holdsBody && bodies.includes(fact);
    const expression =
      sighting.sort === 'header' ? sighting.expression.replaceAll("'", pen.quote) : sighting.expression;
    const actual = isHeld ? 'body' : path.length > 0 ? expression.replace(/^await .*/s, '($&)') : expression;
    const checks = sighting.phrase
      ? assertions.holds(`${actual}.includes(${quoted(sighting.phrase, pen.quote)})`, value)
      : assertions.holds(actual, value, false, path);
    return isHeld && fact === bodies[0] ? [`const body = ${sighting.expression}`, ...checks] : checks;
  });
}

function checksOfCalls(fact: Fact, all: Fact[], { assertions, style, pen }: Hand): string[] {
  const { sighting, path, value } = fact;
  const { expression: mock, idiom } = sighting;
  const [call, ...inner] = path as [Accessor, ...Accessor[]];
  if (idiom === 'jest' && style.dialect === 'expect' && inner.length === 0) {
    const times = value.kind === 'number' ? value.text : undefined;
    if (!times)
      return [
        assertions.matcher(
          mock,
          `toHaveBeenCalledWith(${partsOf(value)
            .map((part) => sourceOf(part, pen))
            .join(', ')})`,
        ),
      ];
    const others = all.filter((other) => other.sighting === sighting && other !== fact);
    if (others.length > 0 && others.every((other) => other.path.length === 1)) return [];
    return [assertions.matcher(mock, times === '0' ? 'not.toHaveBeenCalled()' : `toHaveBeenCalledTimes(${times})`)];
  }
  const calls = idiom === 'sinon' ? `${mock}.args` : `${mock}.mock.calls`;
  if (idiom !== 'node') return assertions.holds(calls, value, false, path);
  if (isCount(fact) && inner.length === 0) return assertions.holds(`${mock}.mock.callCount()`, value);
  return assertions.holds(calls, value, false, [call, { kind: 'field', name: 'arguments', of: undefined }, ...inner]);
}

const IRREGULAR: Record<string, string> = { does: '', passes: 'pass' };

/** With `should` and a capital where most of its neighbours have them. */
export function titleOf(said: string, neighbours: string[], quote: string): string {
  const words = said.replaceAll(quote, quote === '"' ? "'" : '"');
  const isUsual = (pattern: RegExp): boolean =>
    neighbours.filter((title) => pattern.test(title)).length * 2 > neighbours.length;
  const should = `should ${words.replace(/^\w+/, (verb) => IRREGULAR[verb] ?? verb.replace(/s$/, '')).trim()}`;
  const title = isUsual(/^should /i) ? should : words;
  return isUsual(/^[A-Z][a-z]/) ? title.replace(/^./, (letter) => letter.toUpperCase()) : title;
}
