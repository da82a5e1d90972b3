import { describe, expect, it } from 'vitest';
import { edit, editOften, fieldByFile, findingsIn } from '../support/measured.ts';
import { Sandbox } from '../support/sandbox.ts';

const lags = (sandbox) => fieldByFile(sandbox, 'change_coupling.drift', 'value');

describe('drift', () => {
  it('starts at two commits for a pair that seldom moved together, and ends when the test moves', async () => {
    const sandbox = Sandbox.repository();
    edit(sandbox, 'cart.js', 'cart.test.js');
    edit(sandbox, 'cart.js');
    expect(await lags(sandbox)).toEqual({});
    edit(sandbox, 'cart.js');
    expect(await lags(sandbox)).toEqual({ 'cart.js': 2 });
    edit(sandbox, 'cart.test.js');
    expect(await lags(sandbox)).toEqual({});
  });

  it('waits for five in a pair that usually moves together', async () => {
    const sandbox = Sandbox.repository();
    editOften(sandbox, 3, 'cart.js', 'cart.test.js');
    editOften(sandbox, 4, 'cart.js');
    expect(await lags(sandbox)).toEqual({});
    edit(sandbox, 'cart.js');
    expect(await lags(sandbox)).toEqual({ 'cart.js': 5 });
  });

  it('finds by import a test that last changed before the window', async () => {
    const sandbox = Sandbox.repository({ 'src/tax.js': 'f();\n', 'test/checkout.test.js': "require('../src/tax');\n" });
    sandbox.day = 200;
    editOften(sandbox, 2, 'src/tax.js', 'src/untested.js');
    const findings = await findingsIn(sandbox, 'change_coupling.drift');
    expect(findings).toMatchObject([
      { id: 'change_coupling.drift:src/tax.js:*', severity: 'medium', locations: [{ file: 'test/checkout.test.js' }] },
    ]);
  });
});

describe('coupling', () => {
  it('needs min_coupling and min_lift, is medium from p75, and is expected of tests and docs', async () => {
    const sandbox = Sandbox.repository();
    editOften(sandbox, 4, 'a.js', 'b.js', 'everywhere.js');
    editOften(sandbox, 3, 'c.js', 'd.js', 'everywhere.js');
    editOften(sandbox, 2, 'e.js', 'f.js', 'everywhere.js');
    editOften(sandbox, 3, 'g.js', 'g.test.js', 'docs/g.md');
    const findings = (await findingsIn(sandbox)).filter(({ metric }) => metric.startsWith('change_coupling'));
    expect(findings.map(({ id, value, severity }) => [id, value, severity])).toEqual([
      ['change_coupling:a.js:b.js', 4, 'medium'],
      ['change_coupling:c.js:d.js', 3, 'ok'],
      ['change_coupling.expected:g.js:docs/g.md', 3, 'ok'],
      ['change_coupling.expected:g.js:g.test.js', 3, 'ok'],
    ]);
  });
});
