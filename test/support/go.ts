import { expect } from 'vitest';
import { generateIn } from './builtin.ts';
import { Sandbox } from './sandbox.ts';
import { needs } from './tools.ts';

/** Generates tests for `source`, as lib.go of the package shop. They pass, and gofmt and go vet find nothing. */
export async function generateGo(context, source, { files = {}, version = '1.19', ...options } = {}) {
  needs(context, 'go', 'version');
  const sandbox = Sandbox.repository({
    'go.mod': `module example.com/shop\n\ngo ${version}\n`,
    'lib.go': `package shop\n${source}`,
    ...files,
  });
  const result = await generateIn(sandbox, 'lib.go', { testFile: 'lib_test.go', ...options });
  expect(sandbox.run('gofmt', ['-l', '.']).stdout, result.text).not.toContain('_test.go');
  for (const command of ['vet', 'test']) {
    const { status, stdout, stderr } = sandbox.run('go', [command, '.']);
    expect(status, `${stdout}${stderr}${result.text}`).toBe(0);
  }
  return { sandbox, ...result };
}

/** A test fails on each of the changes, and not just the build. */
export function expectToGuard(sandbox, changes) {
  const source = sandbox.read('lib.go');
  for (const [from, to] of changes) {
    expect(source).toContain(from);
    sandbox.write({ 'lib.go': source.replace(from, to) });
    expect(sandbox.run('go', ['test', '.']).stdout, `${from} becomes ${to}`).toContain('--- FAIL');
  }
}
