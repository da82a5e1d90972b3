import { expect } from 'vitest';
import { generateIn } from './builtin.ts';
import { Sandbox } from './sandbox.ts';
import { needs } from './tools.ts';

export const TEST_FILE = 'tests/test_lib.py';

/** Generates tests for `source`, as the module shop.lib of a new project. */
export async function generateFor(context, source, { files = {}, ...options } = {}) {
  needs(context, 'python3', '-c', 'import pytest');
  const sandbox = Sandbox.repository({ 'shop/__init__.py': '', 'shop/lib.py': source, ...files });
  return { sandbox, ...(await generateIn(sandbox, 'shop/lib.py', { testFile: TEST_FILE, ...options })) };
}

export function pytestPasses(sandbox) {
  return sandbox.run('python3', ['-B', '-m', 'pytest', '-qx', '-W', 'error', '-p', 'no:cacheprovider']).status === 0;
}

/** The generated tests pass, and fail on each of the changes. */
export function expectToGuard(sandbox, changes) {
  const source = sandbox.read('shop/lib.py');
  expect(pytestPasses(sandbox), sandbox.read(TEST_FILE)).toBe(true);
  for (const [from, to] of changes) {
    expect(source).toContain(from);
    sandbox.write({ 'shop/lib.py': source.replace(from, to) });
    expect(pytestPasses(sandbox), `${from} becomes ${to}\n${sandbox.read(TEST_FILE)}`).toBe(false);
  }
}
