import { type AST, RegExpParser, visitRegExpAST } from '@eslint-community/regexpp';
import { memoize } from '../../system/collections.ts';
import type { Random } from './random.ts';

type Choices = Pick<Random, 'below' | 'chance' | 'pick'>;

const READABLE = [...'abcdenrst123ABC -_./:'];
const WORD = 'sample';
const parser = new RegExpParser();
const MAX_REPEATS = 4;
const MAX_MATCHED = 48;
const parsed = memoize(parse);

/** A short, readable string that the regular expression is likely to match. Most look-arounds are left to luck. */
export function sampleOfPattern(source: string, random: Choices): string | undefined {
  const pattern = parsed(source);
  return pattern && sample(pattern, random);
}

function parse(source: string): AST.Pattern | undefined {
  try {
    const plain = source
      .replaceAll('(?P<', '(?<')
      .replace(/\\[^]|^\(\?[a-z]+\)/g, (mark) => (/^(\\[AZ]|\()/.test(mark) ? '' : mark));
    return parser.parsePattern(plain, 0, plain.length, { unicode: /\\[pu]\{/.test(plain) });
  } catch {
    return undefined;
  }
}

function sample(node: AST.Node, random: Choices): string {
  switch (node.type) {
    case 'Pattern':
    case 'Group':
    case 'CapturingGroup':
      return sample(random.pick(node.alternatives) as AST.Node, random);
    case 'Alternative':
      return node.elements.map((element) => sample(element, random)).join('');
    case 'Assertion':
      return sampleOfAssertion(node, random);
    case 'Quantifier':
      return sampleOfRepeat(node, random);
    case 'Character':
      return String.fromCodePoint(node.value);
    case 'CharacterClassRange':
      return String.fromCodePoint(node.min.value + random.below(Math.min(node.max.value - node.min.value + 1, 6)));
    case 'CharacterClass':
    case 'CharacterSet': {
      const listed = node.type === 'CharacterClass' && !node.negate && random.pick<AST.Node>(node.elements);
      if (listed) return sample(listed, random);
      const admitted = READABLE.filter((character) => admits(node, character));
      return random.pick(admitted.slice(0, 6)) ?? random.pick([...'é!%"<'].filter((odd) => admits(node, odd))) ?? '';
    }
    default:
      return '';
  }
}

/** Nothing else of the pattern has to match what a last look-ahead looks at. */
function sampleOfAssertion(node: AST.Assertion, random: Choices): string {
  const isLast = node.parent.type === 'Alternative' && node.parent.elements.at(-1) === node;
  return isLast && node.kind === 'lookahead' && !node.negate
    ? sample(random.pick(node.alternatives) as AST.Node, random)
    : '';
}

function sampleOfRepeat(node: AST.Quantifier, random: Choices): string {
  if (node.max > WORD.length && [...WORD].every((letter) => admits(node.element, letter)) && random.chance(0.8)) {
    return WORD.padEnd(Math.min(node.min, 64), 's');
  }
  const isPadding = admits(node.element, ' ') && !admits(node.element, 'a') && random.chance(0.8);
  const count = Math.min(node.min + (isPadding ? 0 : random.below(3)), node.max, 64);
  return Array.from({ length: count }, () => sample(node.element, random)).join('');
}

function admits(node: AST.Node, character: string): boolean {
  return (node.type === 'CharacterClass' || node.type === 'CharacterSet') && matcherOf(node.raw)(character);
}

/** The project's pattern runs in heal's own process, where nothing could stop it, so one that may backtrack for long matches nothing. */
export const matcherOf = memoize((source: string): ((text: string) => boolean) => {
  const pattern = parse(source);
  if (!pattern || repeatsIn(pattern) > MAX_REPEATS) return () => false;
  try {
    const expression = new RegExp(pattern.raw, /\\[pu]\{/.test(source) ? 'u' : '');
    return (text) => text.length <= MAX_MATCHED && expression.test(text);
  } catch {
    return () => false;
  }
});

function repeatsIn(pattern: AST.Pattern): number {
  let count = 0;
  visitRegExpAST(pattern, {
    onQuantifierEnter({ max, element }) {
      if (max > 1) count += 'alternatives' in element ? Infinity : 1;
    },
  });
  return count;
}

const NO_CHANCE: Choices = { below: () => 0, chance: () => true, pick: (items) => items[0] };

/** The same text each time, with the fewest repeats and a whole word where one fits. */
export const plainSampleOf = (source: string): string | undefined => sampleOfPattern(source, NO_CHANCE);
