/** A condition in words: when it is true, when it is false, and at its boundary. Empty where words would not help. */
export type Phrases = string[];

const ORDERS: Record<string, [string, string]> = {
  '<': ['below', 'at least'],
  '<=': ['at most', 'above'],
  '>': ['above', 'at most'],
  '>=': ['at least', 'below'],
};

/** `operator` is `==` or one of the four orders. A subject that ends in `.length` speaks of its owner. */
export function comparisonPhrases(subject: string | undefined, operator: string, operand: string | undefined): Phrases {
  if (subject === undefined || operand === undefined) return [];
  const owner = /^(.+)\.(length|size)$/.exec(subject)?.[1];
  const emptiness = [`${owner ?? subject} is empty`, `${owner ?? subject} is not empty`];
  if (/^(''|"")$/.test(operand) || (owner && /^(== 0|< 1|<= 0)$/.test(`${operator} ${operand}`))) return emptiness;
  if (owner && /^(> 0|>= 1)$/.test(`${operator} ${operand}`)) return emptiness.toReversed();
  const said = owner ? `the length of ${owner}` : subject;
  const order = ORDERS[operator];
  if (!order) return [`${said} is ${operand}`, `${said} is not ${operand}`];
  return [...order, 'exactly'].map((relation) => `${said} is ${relation} ${operand}`);
}

export const withArticle = (noun: string): string => `${/^[aeio]|^u[^rs]/i.test(noun) ? 'an' : 'a'} ${noun}`;
