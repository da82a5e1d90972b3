// A test of the project's, taken apart so that it can be edited and put together again. Each part is source text.
import type { ParsedFile, SyntaxNode, TestDeclaration } from '../../languages/parse.ts';
import { groupBy } from '../../system/collections.ts';

/** Stands for a line break inside a string, which must not be indented. */
export const KEPT_BREAK = '\ue000';

const MAX_ENTERED = 8;

/** One statement, or the head of a block that holds the deeper ones after it. */
export interface Step {
  text: string;
  depth: number;
  /** Only a block's head has one. It is empty where indentation ends a block. */
  closer?: string;
  /** What it evaluates, if that could be the call that a test is about. */
  act?: Act;
  /** The variable or pattern that it declares. */
  binds?: string;
  /** It was an assertion, and `text` is only what that looked at. */
  isRead?: boolean;
}

export interface Act {
  /** Without `await`. */
  expression: string;
  isAwaited: boolean;
  /** The variable that gets the result, and whether the statement declares it. */
  binding?: { name: string; isNew: boolean };
}

/** What a test's declaration holds besides its name and its steps. */
export interface Heading {
  /** What stands before the name, such as `it` or `async def`. */
  opener: string;
  decorators: string[];
  parameters: string[];
  /** The language's own note of the rest. */
  tail: string;
}

export interface Seed {
  file: ParsedFile;
  test: TestDeclaration;
  /** A driver wrote it, for want of a test of the project's. These are the driver's tests in its file, which do not land. */
  madeUp?: SyntaxNode[];
  /** The programs and hosts that a driver's test may reach. */
  mayReach?: string[];
  /** A driver that knows the types of its input gives the edits to it, in place of those that guess. */
  vary?: (draft: Draft) => Edit[];
}

export interface Draft {
  seed: Seed;
  heading: Heading;
  setUp: Step[];
  act: Act;
  /** How deep the act lies in the blocks of the set-up. */
  depth: number;
  /** The seed's later steps: what it looked at, what that needed, and its clean-up. */
  later: Step[];
  edits: Change[];
}

/** What a draft remembers of an edit. */
export interface Change {
  /** For the test's name: `when fallthrough is true`. Empty where the edit says nothing to a reader. */
  says: string;
  /** It makes a stub fail, so an error that follows is behaviour. */
  isFailure?: boolean;
  /** It puts an empty text or list in a value's place. */
  isEmptying?: boolean;
}

export interface Edit extends Change {
  draft: Draft;
  weight: number;
}

/** The clauses that its edits add to the test's name. */
export const clausesOf = ({ edits }: Draft): string[] => edits.flatMap(({ says }) => says || []);

export const isEdited = (draft: Draft): boolean => clausesOf(draft).length > 0;

/** The draft whose act is the step at `index`. Undefined if that is no single expression. */
export function cutAt(seed: Seed, heading: Heading, steps: Step[], index: number): Draft | undefined {
  const { act, depth = 0 } = steps[index] ?? {};
  const setUp = steps.slice(0, index).filter(({ isRead }) => !isRead);
  return (
    act && {
      seed,
      heading,
      setUp: withoutEmptyBlocks(setUp, depth),
      act,
      depth,
      later: steps.slice(index + 1),
      edits: [],
    }
  );
}

export function withoutEmptyBlocks(steps: Step[], lastDepth: number): Step[] {
  return steps.reduceRight<Step[]>((kept, step) => {
    const isEmpty = step.closer !== undefined && (kept[0]?.depth ?? lastDepth) <= step.depth;
    return isEmpty ? kept : [step, ...kept];
  }, []);
}

/** The steps as indented lines, with each block closed. */
export function linesOf(steps: Pick<Step, 'text' | 'depth' | 'closer'>[], indent: string): string[] {
  const lines: string[] = [];
  const open: typeof steps = [];
  const add = (text: string, depth: number): number =>
    lines.push(...text.split('\n').map((line) => line && indent.repeat(depth) + line));
  const closeTo = (depth: number): void => {
    for (let head; (head = open.at(-1)) && head.depth >= depth; open.pop())
      if (head.closer) add(head.closer, head.depth);
  };
  for (const step of steps) {
    closeTo(step.depth);
    add(step.text, step.depth);
    if (step.closer !== undefined) open.push(step);
  }
  closeTo(0);
  return lines;
}

/** By path, since a driver may have read a file again. */
export function byFileOf<Item>(items: Item[], seedOf: (item: Item) => Seed): [ParsedFile, Item[]][] {
  const groups = groupBy(items, (item) => seedOf(item).file.path);
  return [...groups.values()].map((own) => {
    const seeds = own.map(seedOf);
    return [(seeds.find(({ madeUp }) => madeUp?.length) ?? (seeds[0] as Seed)).file, own];
  });
}

/** The names and titles that its set-up gives to fields. A page may list them, or leave them out. */
export const enteredIn = ({ setUp }: Draft): string[] =>
  setUp
    .flatMap(({ text }) => [...text.matchAll(/[\w'"](?:: |=)(['"])(\p{L}[\p{L} ]{4,40})\1/gu)])
    .map(([, , value]) => value as string)
    .slice(-MAX_ENTERED);

/** All of its own text, for telling drafts apart and for looking up words. */
export const textOf = ({ heading, setUp, act }: Draft): string =>
  [...heading.decorators, ...setUp.map(({ text }) => text), act.expression].join('\n');
