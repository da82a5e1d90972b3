// Which survivors are worth a person's time.

interface Described {
  kind: string;
  change: string;
}

/** What a test should surely notice comes first. A moved boundary often changes nothing, and a text is often wording. */
const ORDER = ['body', 'error', 'condition', 'operator', 'return', 'statement', 'boundary', 'literal'];

function rankOf({ kind, change }: Described): number {
  return ORDER.indexOf(kind) + (kind === 'literal' && /["']/.test(change) ? 1 : 0);
}

export function byInterest(one: Described, other: Described): number {
  return rankOf(one) - rankOf(other);
}

/** The most telling of each line, in that order. Where a whole body goes unnoticed, nothing in it needs saying. */
export function oneForEachLine<Survivor extends Described & { line: number }>(ofOneFunction: Survivor[]): Survivor[] {
  const sorted = ofOneFunction.toSorted(byInterest);
  if (sorted[0]?.kind === 'body') return sorted.slice(0, 1);
  return sorted.filter((each, at) => sorted.findIndex(({ line }) => line === each.line) === at);
}
