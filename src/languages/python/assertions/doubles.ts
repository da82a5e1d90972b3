// unittest.mock, pytest-mock and monkeypatch.
import type { Behaviour, Effect, CallSite } from '../../assertions/dialect.ts';
import { asserts, NO_MATCHER } from '../../assertions/effects.ts';
import { SELF } from '../../assertions/terms.ts';
import {
  claim,
  keyword,
  literalValue,
  memberValue,
  positional,
  rootValue,
  textOf,
  type Symbolic,
} from '../../assertions/values.ts';
import { CHECKS_CALLS } from '../matchers.ts';

const MOCK = /^((Magic|Async|NonCallable|Property)?Mock|create_autospec|stub)$/;
const PATCH = /(^|\.)patch(\.object)?\(\)$|^<monkeypatch>\.setattr\(\)$/;

export function readDouble(value: Symbolic, site: CallSite): Effect | undefined {
  const { is, name, of, parts } = value;
  if (name === 'return_value=') return { is: 'double', target: of, gives: parts[0] };
  if (name === 'side_effect=') return { is: 'double', target: of, runs: parts[0] };
  if (CHECKS_CALLS.test(name))
    return is === 'call'
      ? asserts(claim(name === 'assert_has_calls' ? 'ordered' : 'called', of?.of, ...parts))
      : NO_MATCHER;
  if (is !== 'call') return undefined;
  return readStart(value, site) ?? (of?.is !== 'call' && value.origin !== 'production' ? readCall(value) : undefined);
}

/** Starting a patch gives its mock. */
function readStart({ name, of, parts }: Symbolic, { isDouble, discarded }: CallSite): Effect | undefined {
  const patch = name === 'start' ? of?.of : /^enter_?(class)?context$/i.test(name) ? parts[0] : undefined;
  return !discarded && patch?.is !== 'call' && isDouble(patch) ? { is: 'inert', gives: patch } : undefined;
}

function readCall(call: Symbolic): Effect | undefined {
  const { name, path, discarded } = call;
  // A mock answers to any name, so this misspelling passes.
  if (/^(called_once|called_with|called_once_with|not_called)$/.test(name))
    return discarded ? NO_MATCHER : { is: 'inert', gives: literalValue(true) };
  if (MOCK.test(name) && /mock/i.test(path)) return { is: 'double', ...behaviourOf(call) };
  return PATCH.test(path) && /mock|monkeypatch/.test(path) ? readPatch(call) : undefined;
}

/** Its target is a dotted name, or an object and the name of an attribute. */
function readPatch(call: Symbolic): Effect {
  const [first, ...rest] = positional(call);
  const dotted = textOf(first);
  const target =
    dotted === undefined ? first && memberValue(first, textOf(rest.shift()) ?? '[]') : rootValue(dotted, 'local');
  const replacement = keyword(call, 'new') ?? rest[0];
  return { is: 'double', target, ...(replacement ? { runs: replacement } : behaviourOf(call)) };
}

function behaviourOf(call: Symbolic): Behaviour {
  const runs = keyword(call, 'side_effect') ?? keyword(call, 'wraps');
  return runs ? { runs } : { gives: keyword(call, 'return_value') ?? literalValue(null) };
}

export function isCallRecord({ name, origin, of }: Symbolic, onDouble: boolean): boolean {
  if (/^(call_args(_list)?|mock_calls|method_calls|await_(count|args(_list)?))$/.test(name)) return true;
  return (
    /^(called|call_count)$/.test(name) &&
    (onDouble || origin === 'package' || of?.name === SELF || of?.of?.name === SELF)
  );
}
