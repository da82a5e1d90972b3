import { describe, expect, it } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

const SOURCES = {
  'src/price.js': 'export const price = (count) => count * 4;\n',
  'src/order.js': "import { price } from './price.js';\nexport const order = (count, ring) => ring(price(count));\n",
};
const HEADER = "import { price } from '../src/price.js';\nimport { order } from '../src/order.js';\n";
const REAL = "it('multiplies', () => { expect(price(2)).toBe(8); });\n";
const HOLLOW = "it('runs', () => { price(2); });\n";

describe('heal gate', () => {
  it('gives each file a verdict, and exits 1 for a rejection or a file that it cannot read', () => {
    const sandbox = Sandbox.repository(SOURCES);
    const unjudged = {
      'test/broken.test.js': `${HEADER}${HOLLOW}it('a', (;`,
      'test/price_spec.coffee': 'it "runs", ->',
    };
    const judged = {
      'test/a.test.js': HEADER + REAL,
      'test/b.test.js': HEADER + REAL + HOLLOW,
      'test/c.test.js': HEADER + HOLLOW,
    };
    sandbox.write({ ...unjudged, ...judged });
    const { files } = sandbox.json(['gate', ...Object.keys(judged)], { exit: 1 });
    expect(files.map(({ verdict }) => verdict)).toEqual(['keep', 'partial', 'drop']);
    expect(files[2].tests).toMatchObject([{ name: 'runs', line: 3, rule: 'no_assertion', stars: 0 }]);
    expect(sandbox.json(['gate', ...Object.keys(unjudged)], { exit: 1 }).files).toMatchObject([
      { verdict: 'unchecked', reason: 'Its line 4 does not parse.' },
      { verdict: 'unchecked', reason: 'heal has no grammar for its language.' },
    ]);
    expect(sandbox.json(['gate', 'test/gone.test.js'], { exit: 2 }).error.code).toBe('no_such_path');
  });

  it('shows a hostile name as text', () => {
    const sandbox = Sandbox.repository({ 'a.test.js': "it('\\x1b[2J', () => {});" });
    expect(sandbox.heal(['gate', 'a.test.js']).stdout).toContain('no_assertion  \\u001b[2J');
  });
});

describe('heal audit', () => {
  it('sorts the rejected tests into candidates, retained and suppressed', () => {
    const sandbox = Sandbox.repository(SOURCES);
    const rest = `it('rings', () => { const ring = vi.fn(); order(2, ring); expect(ring).toHaveBeenCalledWith(8); });
it('does not crash', () => { price(null); });
it('exists', () => { expect(price).toBeDefined(); });
// heal:keep reason="warms the cache"
it('warms', () => { price(1); });
it('spies on itself', () => { const spy = vi.fn(); spy(); expect(spy).toHaveBeenCalled(); });
it('old', () => { /* gstack:test-value keep reason="v1 clients" */ price(1); });`;
    const sha = sandbox.commit({ 'test/price.test.js': HEADER + REAL + HOLLOW + rest }, 'Test the price');
    const document = sandbox.json(['audit']);
    expect(document).toMatchObject({
      tests_seen: 8,
      candidates: [{ test: 'runs', line: 4 }, { test: 'spies on itself' }],
      retained: [{ test: 'rings' }, { test: 'does not crash' }],
      suppressed: [{ reason: 'warms the cache' }, { reason: 'v1 clients' }],
    });
    expect(document.candidates[0].card).toMatchObject({
      non_test_callers: '2 for price (grep-only)',
      search_command: "git grep -n -F -w -e 'price'",
      stronger_proof: 'test/price.test.js:3 "multiplies" checks price',
      history: `declared in ${sha.slice(0, 7)} on 2023-01-01: Test the price`,
    });
    expect(sandbox.heal(['audit']).stdout).toMatch(
      /^test\/price\.test\.js:4 +runs\n[^]*^Suppressed\n.*warms the cache[^]*^8 tests: 2 candidates, 2 retained, 2 suppressed/m,
    );
    expect(sandbox.git('status', '--porcelain')).toBe('');
  });

  it('checks the paths that it is given, with uncommitted and inline tests but no fixtures', () => {
    const sandbox = Sandbox.repository({
      ...SOURCES,
      'test/a.test.js': HEADER + REAL,
      'test/fixtures/b.test.js': HOLLOW,
    });
    sandbox.write({ 'src/lib.rs': 'fn one() -> i32 { 1 }\n#[test]\nfn runs() { one(); }\n' });
    expect(sandbox.json(['audit', '--check', 'test']).tests_seen).toBe(1);
    const { candidates } = sandbox.json(['audit', '--check'], { exit: 1 });
    expect(candidates).toMatchObject([
      { file: 'src/lib.rs', card: { history: expect.stringContaining('not committed') } },
    ]);
  });
});
