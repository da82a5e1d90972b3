// The mocks that a draft has, and how it gets another in the project's idiom.
import { partsOf } from '../../../../languages/syntax/reading.ts';
import type { Draft, Seed, Step } from '../../../amplify/draft.ts';
import type { Wants } from '../../../amplify/wants.ts';
import { quoted } from '../writing/source.ts';
import type { Codebase } from './codebase.ts';

/** What an edit draws on. */
export interface Workbench {
  codebase: Codebase;
  wants: Wants;
  /** Gives heal's own source the quotes of the test's file. */
  requoted(source: string): string;
}

/** The part of a test that comes before its act. A driver has one before there is a draft. */
export type Arrangement = Pick<Draft, 'heading' | 'setUp' | 'depth'> & {
  /** The decorators of its class. */
  inherited: string[];
};

export interface Patched {
  /** As the target's file writes it. */
  dotted: string;
  /** Undefined where the test has no name for the mock. */
  variable: string | undefined;
}

const PATCH = /^(?:\w+\.)*patch\(\s*['"]([\w.]+)['"]/;

/** A patch that is given its replacement passes the test no argument. */
export const givesMock = (decorator: string): boolean =>
  /^(\w+\.)*patch(\(\s*[^,]+|\.object\([^,]+,[^,]+)(,?\s*\)$|,\s*(?!new=)\w+=)/.test(decorator);

export const decoratorsAround = ({ test }: Pick<Seed, 'test'>): string[] =>
  partsOf(test.node.closest('class_definition')?.parent).flatMap(({ type, text }) =>
    type === 'decorator' ? text.slice(1) : [],
  );

export const arrangementOf = (draft: Draft): Draft & Arrangement => ({
  ...draft,
  inherited: decoratorsAround(draft.seed),
});

export function patchesIn({ heading, setUp, inherited }: Arrangement, { own }: Codebase): Patched[] {
  const parameters = heading.parameters.flatMap((text) => /^(?!self\b)\w+/.exec(text) ?? []);
  // The lowest decorator gives the first argument.
  const decorated = [...inherited, ...heading.decorators]
    .reverse()
    .map((text) => ({ text, variable: givesMock(text) ? parameters.shift() : undefined }));
  const stepped = setUp.map(({ text, binds }) => ({
    text: text.replace(/^(with |\w+ = )/, ''),
    variable: binds ?? / as (\w+):$/.exec(text)?.[1],
  }));
  return [...decorated, ...stepped].flatMap(({ text, variable }) => {
    const target = PATCH.exec(text)?.[1];
    return target ? { dotted: target.replace(`${own.name}.`, ''), variable } : [];
  });
}

export const isPatched = (dotted: string, patches: Patched[]): boolean =>
  patches.some((patch) => `${dotted}.`.startsWith(`${patch.dotted}.`));

/** With a patch of a name in the target's module: by a mock in `variable`, or else by `value`. */
export function withPatch<Test extends Arrangement>(
  test: Test,
  dotted: string,
  { variable, value }: { variable?: string; value?: string },
  { codebase, wants: { habits }, requoted }: Workbench,
): Test {
  const { heading, setUp } = test;
  const args = requoted([quoted(`${codebase.own.name}.${dotted}`), ...(value ? [value] : [])].join(', '));
  const isMethod = heading.parameters[0] === 'self';
  if (!isMethod && habits.split('mocker.patch(').length > habits.split(/@(?:mock\.)?patch\(/).length) {
    const step = { text: `${variable ? `${variable} = ` : ''}mocker.patch(${args})`, depth: 0, binds: variable };
    const parameters = [...new Set([...heading.parameters, 'mocker'])];
    return { ...test, heading: { ...heading, parameters }, setUp: [step, ...setUp] };
  }
  const parameter = heading.tail ? `${variable}: ${codebase.import('unittest.mock', 'Mock')}` : `${variable}`;
  const parameters = variable ? heading.parameters.toSpliced(isMethod ? 1 : 0, 0, parameter) : heading.parameters;
  const decorators = [...heading.decorators, `${codebase.import('unittest.mock', 'patch')}(${args})`];
  return { ...test, heading: { ...heading, decorators, parameters } };
}

export const placeAssignedBy = ({ text }: Step): string | undefined => /^(\w+\.[\w.]+) = /.exec(text)?.[1];

/** With the assignment, in the place of those that it would undo or that would undo it. */
export function withAssignment<Test extends Arrangement>(test: Test, place: string, value: string): Test {
  const rival = place.replace(/\.side_effect$/, '.return_value');
  const isRival = (step: Step): boolean => {
    const other = placeAssignedBy(step);
    return !!other && [place, rival].some((own) => `${other}.`.startsWith(`${own}.`) || own.startsWith(`${other}.`));
  };
  const at = test.setUp.findIndex(isRival);
  const step = { text: `${place} = ${value}`, depth: test.setUp[at]?.depth ?? test.depth };
  const others = test.setUp.filter((each) => !isRival(each));
  return { ...test, setUp: others.toSpliced(at < 0 ? others.length : at, 0, step) };
}
