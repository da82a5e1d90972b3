import { brokenText } from '../../languages/mutations/breaker.ts';
import { type Caution, UNCONFINED, withheldFor } from './caution.ts';
import { type Mutant, applyMutant, mutantsIn } from './mutants.ts';
import { type LineSpan, type Source, holds, nodesIn, readSource } from './source.ts';

/** Some lines of a production file, and the ways to break them. */
export interface MutationSubject {
  file: string;
  text: string;
  mutants: Mutant[];
  /** The text with a throw on entering these lines' functions, if they have any. */
  canary: string | undefined;
  /** Where the lines raise errors on purpose. */
  throwLines: LineSpan[];
  /** Why some of its mutants are left out for a server's sake, as the rest of a sentence about it. */
  withheld?: string | undefined;
}

export interface MutationSubjects {
  /** One for each range. */
  subjects: MutationSubject[];
  /** The text with a throw on entering each function of the ranges. Where they have none, it is `broken`. */
  canary: string;
  /** The text in a state that cannot load. Undefined where a fallback address could take the file's place. */
  broken: string | undefined;
}

/** Undefined when there is no grammar for the file. */
export async function readSubjects(
  file: string,
  text: string,
  ranges: LineSpan[],
  cautionFor?: (source: Source) => Promise<Caution>,
): Promise<MutationSubjects | undefined> {
  const source = await readSource(file, text);
  if (!source) return undefined;
  const { root, rules } = source;
  const throws = nodesIn(root, [...rules.exits, ...rules.calls]).filter(rules.throws);
  const caution = (await cautionFor?.(source)) ?? UNCONFINED;
  const mutants = mutantsIn(source, [Math.min(...ranges.flat()), Math.max(...ranges.flat())], caution);
  const subjects = ranges.map((lines) => ({
    file,
    text,
    mutants: mutants.filter(({ line }) => holds(lines, line)),
    canary: withCanary(source, text, [lines], caution),
    withheld: whyWithheld(source, lines, caution),
    throwLines: throws.filter(({ line }) => holds(lines, line)).map((node): LineSpan => [node.line, node.endLine]),
  }));
  const { addresses = [], setUp = [] } = caution.server ?? {};
  const broken = addresses.length + setUp.length > 0 ? undefined : brokenText(rules, text, file);
  return { subjects, canary: withCanary(source, text, ranges, caution) ?? broken ?? text, broken };
}

function whyWithheld(source: Source, lines: LineSpan, caution: Caution): string | undefined {
  if (!caution.server) return undefined;
  const why =
    mutantsIn(source, lines, { exposed: caution.exposed }).length > 0 &&
    nodesIn(source.root, Object.keys(source.rules.changes))
      .filter(({ line }) => holds(lines, line))
      .map((node) => withheldFor(source, caution, node))
      .findLast(Boolean);
  return why ? `${why}, and a mutant there could harm the data of ${caution.server.names.join(' or ')}` : undefined;
}

/** With a server, a throw may be swallowed into a fallback address, so it goes only where a mutant may. */
function withCanary(source: Source, text: string, ranges: LineSpan[], caution: Caution): string | undefined {
  const { functions, rules, root, functionTypes } = source;
  const candidates = caution.server ? nodesIn(root, functionTypes) : functions.map(({ node }) => node);
  const within = candidates
    .filter(({ line }) => ranges.some((lines) => holds(lines, line)))
    .filter((node) => withheldFor(source, caution, node.firstChild ?? node) === undefined);
  const outermost = within.filter((node) => !within.some((other) => other !== node && other.contains(node)));
  const bodies = outermost.flatMap((node) => node.childForFieldName('body') ?? []);
  return bodies.length > 0 ? bodies.map(rules.canary).reduceRight(applyMutant, text) : undefined;
}

/** Whether a line, as a mutant's text numbers it, is in one of the subject's own throw statements. */
export function isOwnThrow({ text, throwLines }: MutationSubject, mutant: Mutant, line: number): boolean {
  const breaksIn = (code: string): number => code.split('\n').length - 1;
  const lost = breaksIn(text.slice(mutant.start, mutant.end)) - breaksIn(mutant.replacement);
  const original = line > mutant.line + breaksIn(mutant.replacement) ? line + lost : line;
  return throwLines.some((range) => holds(range, original));
}
