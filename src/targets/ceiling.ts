// The most that any target of a file can score. Parsing a file and tracing its functions through history is dear, so
// the first targets are found by looking only into the files whose ceiling reaches them.
import { type IndexedFile, isStale } from '../indexer/snapshot.ts';
import { NO_TRAITS } from '../languages/traits/find-traits.ts';
import { readTextOrEmpty, splitLines } from '../system/files.ts';
import type { Folding } from './closures.ts';
import { type FileContext, candidatesIn, isDrift } from './file-targets.ts';
import type { Outlined } from './function-history.ts';
import { placedCoverage } from './gaps.ts';
import type { Past } from './past.ts';
import { highestScore } from './score.ts';
import { largestSize } from './size.ts';
import { type Topic, mayBeOn } from './vocabulary.ts';

const TOPICS: Topic[] = ['security', 'money'];

/** From the outline alone, and from the file's words if `text` is given. */
export function roughCeiling(
  outlined: Outlined & Folding,
  { risk, findings, unnoticed }: FileContext,
  text?: string,
): number {
  const { file, parts, totalsOf } = outlined;
  const risks = totalsOf(risk.atMost(file, parts.map(largestSize)));
  const mayBeWhole = parts.length === 0 || isStale(file);
  const words = text === undefined ? undefined : [text, file.path, ...parts.map(({ symbol }) => symbol)].join('\n');
  return highestScore(
    risks.reduce((a, b) => Math.max(a, b), mayBeWhole ? risk.ofFile(file) : 0),
    [
      ...(words === undefined ? [] : TOPICS.filter((topic) => !mayBeOn(topic, words))),
      ...(findings.some(isDrift) ? [] : (['drift'] as const)),
      ...(unnoticed.hasFixes(file) ? [] : (['unguarded_fix'] as const)),
    ],
  );
}

/**
 * From the text and the gaps too, as if every commit of the file had changed each function, and each gap threw.
 * Once it is known to lie below `least`, it is worked out no further.
 */
export async function closeCeiling(
  outlined: Outlined & Folding,
  context: FileContext,
  { root, past, least }: { root: string; past: Past; least: number },
): Promise<number> {
  const { file, functions } = outlined;
  const text = readTextOrEmpty(root, file.path);
  const rough = roughCeiling(outlined, context, text);
  if (rough < least || isStale(file)) return rough;
  // The newest decides whether a function has drifted, and `atMost` counts the heat of all.
  const commits = past
    .commitsOf(file.path)
    .slice(0, 1)
    .map((commit) => ({ ...commit, subject: '', fix: false }));
  const study = {
    ...outlined,
    source: splitLines(text),
    coverage: await placedCoverage(root, context.snapshot, file),
    traits: { ...NO_TRAITS, errorPaths: [{ start: 1, end: Infinity }] },
    idleTests: [],
    history: { commits, functions: new Map(functions.map(({ symbol }) => [symbol, { commits, uncommitted: false }])) },
  };
  const candidates = candidatesIn(study, { ...context, risk: { ...context.risk, ofFunctions: context.risk.atMost } });
  return candidates.reduce((most, { target }) => Math.max(most, target.score), 0);
}

export interface Ceilings {
  rough(file: IndexedFile): number;
  close(file: IndexedFile, least: number): Promise<number>;
}

/** Hands out files from the highest ceiling down, and works out a close ceiling only where the rough one is in reach. */
export function highestFirst(
  files: IndexedFile[],
  ceilings: Ceilings,
): (count: number, least: number) => Promise<IndexedFile[]> {
  const ascending = (a: { ceiling: number }, b: { ceiling: number }): number => a.ceiling - b.ceiling;
  const rough = files.map((file) => ({ file, ceiling: ceilings.rough(file) })).sort(ascending);
  const close: typeof rough = [];
  return async (count, least) => {
    // Until there is a score to beat, a few good files will do.
    const isWorthALook = (ceiling: number): boolean => (least > 0 ? ceiling >= least : close.length < 2 * count);
    while (rough.length > 0 && isWorthALook(rough.at(-1)?.ceiling ?? 0)) {
      const { file } = rough.pop() as (typeof rough)[number];
      close.push({ file, ceiling: await ceilings.close(file, least) });
    }
    const reaching = close.sort(ascending).filter(({ ceiling }) => ceiling >= least).length;
    return close.splice(close.length - Math.min(count, reaching)).map(({ file }) => file);
  };
}
