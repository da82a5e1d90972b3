// Edits that repeat a step, drop one, or take one from a neighbouring test.
import { cleanUpOf } from '../afterwards.ts';
import { type Draft, type Edit, textOf, withoutEmptyBlocks } from '../draft.ts';
import type { Amplifier } from '../language.ts';
import { type Context, interestIn } from './context.ts';

export function stepEdits({ language, probe: { draft } }: Context): Edit[] {
  const { setUp, act, depth, seed } = draft;
  const again = { text: language.stepOf({ ...act, binding: undefined }, seed), depth };
  return [
    { draft: { ...draft, setUp: [...setUp, again] }, says: 'the second time', weight: 2.5 },
    ...removableSteps(draft, language).map((at) => ({
      draft: withoutSteps(draft, [at]),
      says: `without ${/([\w$]+)\(/.exec(setUp[at]?.text ?? '')?.[1] ?? 'the set-up'}`,
      weight: 1.4,
    })),
  ];
}

/** Those that no later step names. A stub stays, since it may be all that keeps a fault from the outside. */
export function removableSteps(draft: Draft, language: Amplifier): number[] {
  const later = new Set<string>();
  const note = (text: string): void => text.match(/[\w$]+/g)?.forEach((name) => later.add(name));
  note(textOf({ ...draft, setUp: [] }));
  [...draft.setUp.map(({ closer = '' }) => closer), ...cleanUpOf(draft, language)].forEach(note);
  return draft.setUp.reduceRight<number[]>((removable, { text, closer, binds }, at) => {
    const isUsed = binds?.match(/[\w$]+/g)?.some((name) => later.has(name));
    note(text);
    return closer !== undefined || isUsed || language.stubs.test(text) ? removable : [at, ...removable];
  }, []);
}

export const withoutSteps = (draft: Draft, indexes: number[]): Draft => ({
  ...draft,
  setUp: withoutEmptyBlocks(
    draft.setUp.filter((_, at) => !indexes.includes(at)),
    draft.depth,
  ),
});

/** A neighbour may arrange the very thing that a guard asks about. */
export function borrowedSteps({ language, probe: { draft }, guards }: Context): Edit[] {
  const { file } = draft.seed;
  const own = textOf(draft);
  const locals = new Set(
    file.syntax.findTests(file.root).flatMap((test) => language.dissect(test)?.steps.map(({ binds }) => binds) ?? []),
  );
  const isInScope = (text: string): boolean =>
    (text.match(/(?<![.\w'"])[\w$]+/g) ?? []).every(
      (name) => !locals.has(name) || draft.setUp.some(({ binds }) => binds === name),
    );
  return file.syntax.findTests(file.root).flatMap((test) => {
    const steps = language.dissect(test)?.steps ?? [];
    const setUp = steps.slice(0, Math.max(0, steps.findIndex(({ isRead }) => isRead) - 1));
    return setUp.flatMap((step, at) => {
      const [name, interest] =
        (step.text.match(/[\w-]+/g) ?? [])
          .map((word) => [word, interestIn(word, guards)] as const)
          .sort((one, other) => other[1] - one[1])[0] ?? [];
      if (
        !interest ||
        step.closer !== undefined ||
        step.binds !== undefined ||
        own.includes(step.text) ||
        !isInScope(step.text)
      )
        return [];
      // What is assigned to a record often has to be saved.
      const owner = /^[\w.]+(?=\.\w+ =)/.exec(step.text)?.[0];
      const saving = setUp
        .slice(at + 1)
        .find(({ text }) => owner && text.startsWith(`${owner}.`) && !text.includes(' = '));
      const added = [step, ...(saving ? [saving] : [])].map(({ text }) => ({ text, depth: draft.depth }));
      return {
        draft: { ...draft, setUp: [...draft.setUp, ...added] },
        says: `with another ${name}`,
        weight: interest * 0.8,
      };
    });
  });
}
