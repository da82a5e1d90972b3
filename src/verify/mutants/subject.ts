import { type Mutant, applyMutant, mutantsIn } from './mutants.ts';
import { type LineRange, type Source, holds, nodesIn, readSource } from './source.ts';

/** Some lines of a production file, and the ways to break them. */
export interface Subject {
  file: string;
  text: string;
  mutants: Mutant[];
  /** The text with a throw on entering these lines' functions, if they have any. */
  canary: string | undefined;
  /** Where the lines raise errors on purpose. */
  throwLines: LineRange[];
}

export interface Subjects {
  /** One for each range. */
  subjects: Subject[];
  /** The text with a throw on entering each function of the ranges. Where they have none, it is `broken`. */
  canary: string;
  /** The text in a state that cannot load. */
  broken: string;
}

/** Undefined when there is no grammar for the file. */
export async function readSubjects(file: string, text: string, ranges: LineRange[]): Promise<Subjects | undefined> {
  const source = await readSource(file, text);
  if (!source) return undefined;
  const { root, rules } = source;
  const throws = nodesIn(root, [...rules.exits, ...rules.calls]).filter(rules.throws);
  const mutants = mutantsIn(source, [Math.min(...ranges.flat()), Math.max(...ranges.flat())]);
  const subjects = ranges.map((lines) => ({
    file,
    text,
    mutants: mutants.filter(({ line }) => holds(lines, line)),
    canary: withCanary(source, text, [lines]),
    throwLines: throws.filter(({ line }) => holds(lines, line)).map((node): LineRange => [node.line, node.endLine]),
  }));
  const broken = text + rules.breaker;
  return { subjects, canary: withCanary(source, text, ranges) ?? broken, broken };
}

function withCanary({ functions, rules }: Source, text: string, ranges: LineRange[]): string | undefined {
  const within = functions.map(({ node }) => node).filter(({ line }) => ranges.some((lines) => holds(lines, line)));
  const outermost = within.filter((node) => !within.some((other) => other !== node && other.contains(node)));
  const bodies = outermost.flatMap((node) => node.childForFieldName('body') ?? []);
  return bodies.length > 0 ? bodies.map(rules.canary).reduceRight(applyMutant, text) : undefined;
}

/** Whether a line, as a mutant's text numbers it, is in one of the subject's own throw statements. */
export function isOwnThrow({ text, throwLines }: Subject, mutant: Mutant, line: number): boolean {
  const breaksIn = (code: string): number => code.split('\n').length - 1;
  const lost = breaksIn(text.slice(mutant.start, mutant.end)) - breaksIn(mutant.replacement);
  const original = line > mutant.line + breaksIn(mutant.replacement) ? line + lost : line;
  return throwLines.some((range) => holds(range, original));
}
