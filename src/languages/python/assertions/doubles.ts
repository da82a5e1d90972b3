// unittest.mock, pytest-mock and monkeypatch.
import { asserts, type Effect } from '../../assertions/dialect.ts';
import {
  claim,
  keyword,
  literalValue,
  memberValue,
  positional,
  rootValue,
  textOf,
  type Value,
} from '../../assertions/values.ts';

const MOCK = /^((Magic|Async|NonCallable|Property)?Mock|create_autospec|stub)$/;

export function readDouble(value: Value): Effect | undefined {
  const { is, name, of, parts, path } = value;
  if (name === 'return_value=') return { is: 'double', target: of, gives: parts[0] };
  if (name === 'side_effect=') return { is: 'double', target: of, runs: parts[0] };
  if (/^assert_(any_|not_|has_)?(call|await)/.test(name)) {
    if (is !== 'call') return { is: 'hollow', why: 'no_matcher' };
    return asserts(claim(name === 'assert_has_calls' ? 'ordered' : 'called', of?.of));
  }
  if (is !== 'call' || of?.is === 'call' || value.origin === 'production') return undefined;
  // A mock answers to any name, so this misspelling passes.
  if (/^(called_once|called_with|called_once_with|not_called)$/.test(name))
    return value.discarded ? { is: 'hollow', why: 'no_matcher' } : { is: 'inert', gives: literalValue(true) };
  if (MOCK.test(name) && /mock/i.test(path)) return { is: 'double', ...behaviourOf(value) };
  if (!/(^|\.)patch(\.object)?\(\)$|^<monkeypatch>\.setattr\(\)$/.test(path) || !/mock|monkeypatch/.test(path))
    return undefined;
  const [first, ...rest] = positional(value);
  const dotted = textOf(first);
  const target =
    dotted === undefined ? first && memberValue(first, textOf(rest.shift()) ?? '[]') : rootValue(dotted, 'local');
  const replacement = keyword(value, 'new') ?? rest[0];
  return { is: 'double', target, ...(replacement ? { runs: replacement } : behaviourOf(value)) };
}

function behaviourOf(call: Value): { gives?: Value; runs?: Value } {
  const runs = keyword(call, 'side_effect') ?? keyword(call, 'wraps');
  return runs ? { runs } : { gives: keyword(call, 'return_value') ?? literalValue(null) };
}

export function isCallRecord({ name, origin, of }: Value, onDouble: boolean): boolean {
  if (/^(call_args(_list)?|mock_calls|method_calls|await_(count|args(_list)?))$/.test(name)) return true;
  return (
    /^(called|call_count)$/.test(name) &&
    (onDouble || origin === 'package' || of?.name === '<self>' || of?.of?.name === '<self>')
  );
}
