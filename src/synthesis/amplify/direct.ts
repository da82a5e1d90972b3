// A test that runs a method deep inside a long flow cannot make just that method's call fail. A direct call can.
import { namesInSymbol } from '../../languages/symbols.ts';
import { isWhole } from '../oracle/expectations.ts';
import type { Draft, Edit } from './draft.ts';
import type { Amplifier } from './language.ts';
import type { Probe } from './probe.ts';
import type { Wants } from './wants.ts';

/** The variables that hold an object of the target's class. */
export function receiversIn({ setUp }: Draft, { aim }: Wants): string[] {
  const [owner = ''] = namesInSymbol(aim.target.symbol ?? '');
  return setUp.flatMap(({ act }) =>
    act?.binding && act.expression.split(/[^\w$]+/).includes(owner) ? act.binding.name : [],
  );
}

/** The target called as the seed's flow called it, in the flow's place or after it, with a stub changed. */
export function directCalls(probe: Probe, wants: Wants, language: Amplifier): Edit[] {
  const { draft, origin } = probe;
  const { setUp, act, depth, seed } = draft;
  const [receiver] = receiversIn(draft, wants);
  const args = origin.given?.[wants.node.line];
  if (!receiver || !args?.every(isWhole) || /^[_#]/.test(wants.name) || act.expression.includes(`.${wants.name}(`))
    return [];
  const expression = `${receiver}.${wants.name}(${args.map((arg) => language.literal(arg, seed)).join(', ')})`;
  const instead: Draft = { ...draft, act: { expression, isAwaited: act.isAwaited } };
  const flow = { text: language.stepOf({ ...act, binding: undefined }, seed), depth };
  return [instead, { ...instead, setUp: [...setUp, flow] }].flatMap((direct) =>
    language
      .editsOf(direct, wants, { ...probe, draft: direct })
      .filter(({ draft: edited }) => edited.setUp.length > direct.setUp.length),
  );
}
