// A supertest request checks nothing until it is sent.
import { METHODS } from 'node:http';
import { chainOf, rootOf, type Symbolic } from '../../assertions/values.ts';

/** The `get(…)` or the like that this chain of calls goes back to. */
export function requestOf(call: Symbolic): Symbolic | undefined {
  if (rootOf(call).name !== 'supertest') return undefined;
  return chainOf(call).findLast(
    ({ is, name }) => is === 'call' && (name === 'del' || METHODS.includes(name.toUpperCase())),
  );
}

/** `.expect(200, callback)` sends it too. */
export function sends({ name, parts }: Symbolic): boolean {
  if (name !== 'expect') return /^(end|then|catch|finally)$/.test(name);
  return parts.some((part, at) => part.name === '...' || (at > 0 && mayBeFunction(part)));
}

function mayBeFunction({ is, name, varies }: Symbolic): boolean {
  return is === 'literal' ? varies === true : is !== 'collection' && name !== '+';
}
