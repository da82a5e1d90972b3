// The spies and stubs of vitest, jest, jasmine, sinon and node:test.
import type { Effect, CallSite } from '../../assertions/dialect.ts';
import { contains, type IrTerm } from '../../assertions/terms.ts';
import { literalValue, memberValue, rootOf, rootValue, textOf, type Symbolic } from '../../assertions/values.ts';

const FUNCTION = /(^|\.)((vi|jest|mock)\.fn|sinon(\.createSandbox\(\))?\.(stub|spy|fake)|createSpy)\(\)$/;
const METHOD = /(^|\.)(spyOn|mock\.method|sinon(\.createSandbox\(\))?\.(stub|spy))\(\)$/;
const GIVES = /^(mock(Return|Resolved|Rejected)Value(Once)?|mockThrow(Once)?|returnValue)$/;
/** Other objects have methods of these names too. */
const DOUBLE_GIVES = /^(returns|resolves|rejects|throws|throwError|rejectWith)$/;
const THROWS = /reject|throw/i;
const RUNS = /^(mockImplementation(Once)?|callsFake|callFake)$/;
const RESTORES = /^(mockRestore|restore|callThrough)$/;
const RECORD = /\.mock\.(calls|results|lastCall|instances|contexts|invocationCallOrder|settledResults|callCount)$/;
const SINON_RECORD =
  /^(called\w*|notCalled|callCount|(first|second|third|last)Call|getCalls?|args|(always|never)Called\w+)$/;

export function readDouble(call: Symbolic, site: CallSite): Effect | undefined {
  return call.is === 'call'
    ? (readCreation(call, site) ?? readGlobalStub(call) ?? readBehaviour(call, site))
    : undefined;
}

function readCreation(call: Symbolic, site: CallSite): Effect | undefined {
  const { name, path, parts } = call;
  const [first, second, third] = parts;
  if (first && second && METHOD.test(path)) {
    const target = memberValue(first, textOf(second) ?? '[]');
    return { is: 'double', target, runs: third, gives: name === 'stub' ? literalValue(null) : undefined };
  }
  if (FUNCTION.test(path)) return first ? { is: 'double', runs: first } : { is: 'double', gives: literalValue(null) };
  if (/(^|\.)(vi|jest)\.mocked\(\)$/.test(path)) return { is: 'inert', gives: first };
  return /(^|\.)(vi|jest)\.mock\(\)$/.test(path) ? mockModule(call, site) : undefined;
}

function readGlobalStub({ path, parts: [name, runs] }: Symbolic): Effect | undefined {
  if (!/(^|\.)vi\.stubGlobal\(\)$/.test(path)) return undefined;
  return { is: 'double', target: rootValue(textOf(name) ?? '', 'global'), runs };
}

/** A call that tells a double what to do. */
function readBehaviour({ name, path, parts: [first], of }: Symbolic, site: CallSite): Effect | undefined {
  // jasmine puts `.and` in between.
  const target = of?.of?.name === 'and' ? of.of.of : of?.of;
  const isOnDouble = path.startsWith('sinon') || site.isDouble(target);
  const [once, throws] = [name.endsWith('Once'), THROWS.test(name)];
  if (GIVES.test(name) || (isOnDouble && DOUBLE_GIVES.test(name)))
    return { is: 'double', target, once, throws, gives: first ?? literalValue(null) };
  if (RUNS.test(name)) return { is: 'double', target, once, runs: first };
  return RESTORES.test(name) && site.isDouble(target) ? { is: 'double', target } : undefined;
}

/** A factory may keep some of the real module, and then nothing is known to be a stub. */
function mockModule({ parts: [module, factory] }: Symbolic, site: CallSite): Effect | undefined {
  const specifier = textOf(module);
  if (specifier === undefined) return undefined;
  const isWhole =
    !factory ||
    (factory.routine !== undefined && factory.routine.parameters.length === 0 && !contains(factory.routine, loadsCode));
  return { is: 'double', target: site.load(specifier), gives: isWhole ? literalValue(null) : undefined };
}

function loadsCode(term: IrTerm): boolean {
  return term.is === 'import' || (term.is === 'member' && term.name.endsWith('Actual'));
}

export function isCallRecord(member: Symbolic, onDouble: boolean): boolean {
  if (RECORD.test(member.path)) return true;
  const isSpy = onDouble || rootOf(member).name === 'sinon';
  return isSpy && (SINON_RECORD.test(member.name) || member.name === 'calls');
}
