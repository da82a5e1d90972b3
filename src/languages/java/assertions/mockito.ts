import type { CallSite, Effect } from '../../assertions/dialect.ts';
import { asserts, INERT, NO_MATCHER } from '../../assertions/effects.ts';
import { claim, memberValue, type Symbolic, unknownValue } from '../../assertions/values.ts';

/** The call that this one is made on. */
const before = ({ of }: Symbolic): Symbolic | undefined => (of?.of?.is === 'call' ? of.of : undefined);

/** By its import, or as a bare name that a wildcard brings in. */
function isMockito({ path, of }: Symbolic): boolean {
  return /[mM]ockito\b|^inOrder\(/.test(path) || of?.is === 'root';
}

export function readMockito(call: Symbolic, site: CallSite): Effect | undefined {
  const { name, parts } = call;
  const earlier = before(call);
  const verified = earlier && mockVerifiedBy(earlier);
  if (verified) {
    const kind = /\b[iI]nOrder\b/.test(call.path) ? 'ordered' : 'called';
    return asserts(claim(kind, memberValue(verified, name), ...parts));
  }
  if (earlier && /^(when|given)$/.test(earlier.name) && isMockito(earlier)) return readStubbing(call, earlier, site);
  if (earlier?.name === 'then' && /^shouldHaveNo/.test(name)) return asserts(claim('called', earlier.parts[0]));
  if (mockVerifiedBy(call)) return site.discarded ? NO_MATCHER : INERT;
  return isMockito(call) ? readCall(call) : undefined;
}

function readCall({ name, parts, path }: Symbolic): Effect | undefined {
  if (name === 'mock' && !parts.some((part) => /REAL_METHODS/.test(part.path))) return { is: 'double' };
  if (/^verify(No|Zero)\w*Interactions$/.test(name)) return asserts(claim('called', parts[0] ?? unknownValue()));
  // A static mock is given the call to look for.
  if (name === 'verify') return asserts(claim('called', unknownValue()));
  return /^(when|given|inOrder)$/.test(name) || /Mockito\.then\(\)$/.test(path) ? INERT : undefined;
}

/** For `verify(mock)` and `then(mock).should()`, which check nothing until a method is called on them. */
function mockVerifiedBy(call: Symbolic): Symbolic | undefined {
  const [first] = call.parts;
  if (call.name === 'verify') return isMockito(call) && first?.is !== 'function' ? first : undefined;
  const earlier = before(call);
  return call.name === 'should' && earlier?.name === 'then' ? earlier.parts[0] : undefined;
}

/** A spy's other calls run the real code, so only a mock's method is taken for a stub. */
function readStubbing(
  { name, parts }: Symbolic,
  { parts: [method] }: Symbolic,
  { isDouble }: CallSite,
): Effect | undefined {
  if (method?.is !== 'member' || !isDouble(method.of)) return undefined;
  if (/^(then|will)Return$/.test(name)) return { is: 'double', target: method, gives: parts[0] };
  return { is: 'double', target: method, throws: /^(then|will)Throw$/.test(name) };
}
