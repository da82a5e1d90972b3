import { expect, it } from 'vitest';
import { findReports, reportCandidates } from '../../src/coverage/find-reports.ts';
import { lcovRecord, readIn } from '../support/reports.ts';
import { Sandbox } from '../support/sandbox.ts';

const TRACKED = ['index.js', 'src/cart.js', 'src/index.js', 'src/my cart.js', 'web/src/cart.js', 'web/src/page.js'];

async function matched(names, report = 'coverage/lcov.info', tracked = TRACKED) {
  const text = names.map((name) => lcovRecord(name, 'DA:1,1')).join('');
  const [{ files, unmatched }] = (await readIn({ [report]: text }, tracked)).reports;
  return { files, unmatched };
}

it.each([
  ['./src/cart.js', 'src/cart.js'],
  ['../src/cart.js', 'src/cart.js'],
  ['src\\cart.js', 'src/cart.js'],
  ['/ci/job/7/web/src/cart.js', 'web/src/cart.js'],
  ['D:\\a\\shop\\SRC\\Cart.js', 'src/cart.js'],
  ['file:///C:/shop/src/my%20cart.js', 'src/my cart.js'],
  ['webpack://shop/./src/cart.js', 'src/cart.js'],
  ['/app/node_modules/babel-loader/lib/index.js??ref!/app/src/cart.js', 'src/cart.js'],
  ['/@fs/app/src/cart.js?v=1', 'src/cart.js'],
])('takes %s for %s', async (name, file) => {
  expect(await matched([name])).toEqual({ files: [file], unmatched: [] });
});

it.each(['/app/node_modules/dep/src/cart.js', '/app/src/minicart.js', '/app/lib/cart.js', 'cart.js'])(
  'takes %s for no file',
  async (name) => {
    expect(await matched([name])).toEqual({ files: [], unmatched: [name] });
  },
);

it("reads a package's report from that package, and its deleted file as unmatched", async () => {
  expect(await matched(['src/cart.js', 'src/page.js', 'src/index.js'], 'web/coverage/lcov.info')).toEqual({
    files: ['web/src/cart.js', 'web/src/page.js'],
    unmatched: ['src/index.js'],
  });
});

it("places a container's paths by where the others lie", async () => {
  expect((await matched(['/app/src/cart.js', '/app/src/page.js'], 'web/lcov.info')).files).toEqual([
    'web/src/cart.js',
    'web/src/page.js',
  ]);
  const gone = '/ci/shop/old/index.js';
  expect((await matched(['/ci/shop/src/cart.js', '/ci/shop/web/src/page.js', gone])).unmatched).toEqual([gone]);
});

it('finds Go files by their module, JVM files by their package, and an installed Python copy', async () => {
  const tracked = {
    'go.mod': 'module example.com/shop\n',
    'tools/go.mod': 'module example.com/shop/gen/v2\n',
    'tools/main.go': '',
    'core/src/main/java/com/shop/Cart.java': '',
    'pyproject.toml': '[project]\nname = "my-shop"\n',
    'src/my_shop/tax.py': '',
    'src/other/tax.py': '',
  };
  const installed = '.tox/py/lib/python3.12/site-packages';
  const names = [
    'example.com/shop/gen/v2/main.go',
    'com/shop/Cart.java',
    `${installed}/my_shop/tax.py`,
    `${installed}/other/tax.py`,
  ];
  expect(await matched(names, 'lcov.info', tracked)).toEqual({
    files: ['core/src/main/java/com/shop/Cart.java', 'src/my_shop/tax.py', 'tools/main.go'],
    unmatched: [`${installed}/other/tax.py`],
  });
});

it('looks for reports at the root and in each package, or only where the settings say', () => {
  const sandbox = new Sandbox();
  const reports = ['api/coverage.xml', 'coverage/lcov.info', 'web/coverage/coverage-final.json'];
  const strays = ['docs/lcov.info', 'test/fixtures/app/lcov.info', 'out/1.info'];
  sandbox.write(Object.fromEntries([...reports, ...strays].map((file) => [file, ''])));
  const tracked = ['api/pyproject.toml', 'test/fixtures/app/package.json', 'web/package.json'];
  expect(findReports(sandbox.root, reportCandidates(tracked, undefined)).sort()).toEqual(reports);
  expect(findReports(sandbox.root, reportCandidates(tracked, ['out/*.info', 'none.info']))).toEqual(['out/1.info']);
});
