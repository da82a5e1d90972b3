import { type AST, RegExpParser } from '@eslint-community/regexpp';
import type { Random } from './random.ts';

const READABLE = [...'abcdenrst123ABC -_./:'];
const WORD = 'sample';
const parser = new RegExpParser();
const parsed = new Map<string, AST.Pattern | undefined>();

/** A short, readable string that the regular expression is likely to match. Look-arounds are left to luck. */
export function sampleOfPattern(source: string, random: Random): string | undefined {
  if (!parsed.has(source)) parsed.set(source, parse(source));
  const pattern = parsed.get(source);
  return pattern && sample(pattern, random);
}

function parse(source: string): AST.Pattern | undefined {
  try {
    const plain = source.replaceAll('(?P<', '(?<');
    return parser.parsePattern(plain, 0, plain.length, { unicode: /\\[pu]\{/.test(plain) });
  } catch {
    return undefined;
  }
}

function sample(node: AST.Node, random: Random): string {
  switch (node.type) {
    case 'Pattern':
    case 'Group':
    case 'CapturingGroup':
      return sample(random.pick(node.alternatives) as AST.Node, random);
    case 'Alternative':
      return node.elements.map((element) => sample(element, random)).join('');
    case 'Quantifier': {
      if (node.max > WORD.length && [...WORD].every((letter) => admits(node.element, letter)) && random.chance(0.6)) {
        return WORD.padEnd(Math.min(node.min, 64), 's');
      }
      const count = Math.min(node.min + random.below(3), node.max, 64);
      return Array.from({ length: count }, () => sample(node.element, random)).join('');
    }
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

function admits(node: AST.Node, character: string): boolean {
  if (node.type !== 'CharacterClass' && node.type !== 'CharacterSet') return false;
  try {
    return new RegExp(node.raw, node.raw.includes('\\p{') ? 'u' : '').test(character);
  } catch {
    return false;
  }
}
