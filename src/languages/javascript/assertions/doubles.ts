// The spies and stubs of vitest, jest, jasmine, sinon and node:test.
import type { Effect, Site } from '../../assertions/dialect.ts';
import { holds, type Term } from '../../assertions/terms.ts';
import { chainOf, literalValue, memberValue, textOf, type Value } from '../../assertions/values.ts';

const FUNCTION = /(^|\.)((vi|jest|mock)\.fn|sinon(\.createSandbox\(\))?\.(stub|spy|fake)|createSpy)\(\)$/;
const METHOD = /(^|\.)(spyOn|mock\.method|sinon(\.createSandbox\(\))?\.(stub|spy))\(\)$/;
const GIVES = /^(mock(Return|Resolved|Rejected)Value(Once)?|returnValue)$/;
const SINON_GIVES = /^(returns|resolves|rejects)$/;
const RUNS = /^(mockImplementation(Once)?|callsFake|callFake)$/;
const SINON_RECORD =
  /^(called\w*|notCalled|callCount|(first|second|third|last)Call|getCalls?|args|(always|never)Called\w+)$/;

export function readDouble(call: Value, site: Site): Effect | undefined {
  if (call.is !== 'call') return undefined;
  const { name, path, parts } = call;
  const [first, second, third] = parts;
  const method = second && (textOf(second) ?? '[]');
  if (first && method !== undefined && METHOD.test(path)) {
    return {
      is: 'double',
      target: memberValue(first, method),
      runs: third,
      gives: name === 'stub' ? literalValue(null) : undefined,
    };
  }
  if (FUNCTION.test(path)) return first ? { is: 'double', runs: first } : { is: 'double', gives: literalValue(null) };
  if (/(^|\.)(vi|jest)\.mocked\(\)$/.test(path)) return { is: 'inert', gives: first };
  if (/(^|\.)(vi|jest)\.mock\(\)$/.test(path)) return mockModule(call, site);
  const target = call.of?.of?.name === 'and' ? call.of.of.of : call.of?.of;
  if (GIVES.test(name) || (SINON_GIVES.test(name) && (path.startsWith('sinon') || site.isDouble(target))))
    return { is: 'double', target, gives: first ?? literalValue(null) };
  if (RUNS.test(name)) return { is: 'double', target, runs: first };
  return /^(mockRestore|restore|callThrough)$/.test(name) && site.isDouble(target)
    ? { is: 'double', target }
    : undefined;
}

/** A factory may keep some of the real module, and then nothing is known to be a stub. */
function mockModule({ parts: [module, factory] }: Value, site: Site): Effect | undefined {
  const specifier = textOf(module);
  if (specifier === undefined) return undefined;
  const isWhole =
    !factory ||
    (factory.routine !== undefined && factory.routine.parameters.length === 0 && !holds(factory.routine, loadsCode));
  return { is: 'double', target: site.load(specifier), gives: isWhole ? literalValue(null) : undefined };
}

function loadsCode(term: Term): boolean {
  return term.is === 'import' || (term.is === 'member' && term.name.endsWith('Actual'));
}

export function isCallRecord(member: Value, onDouble: boolean): boolean {
  if (
    /\.mock\.(calls|results|lastCall|instances|contexts|invocationCallOrder|settledResults|callCount)$/.test(
      member.path,
    )
  )
    return true;
  const isSpy = onDouble || chainOf(member).at(-1)?.name === 'sinon';
  return isSpy && (SINON_RECORD.test(member.name) || member.name === 'calls');
}
