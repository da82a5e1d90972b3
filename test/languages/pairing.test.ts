import { expect, test } from 'vitest';
import { outlineOf } from '../../src/languages/outline.ts';
import { createImportResolver } from '../../src/languages/resolver.ts';
import { roleByPath } from '../../src/languages/roles.ts';
import { testFileSuggester } from '../../src/languages/suggest.ts';
import { createTestFinder } from '../../src/languages/test-finder.ts';

const words = (text) => text.match(/\S+/g) ?? [];
const empty = (paths) => Object.fromEntries(words(paths).map((path) => [path, '']));

/** `importer` must import exactly the `wanted` files, among the `others`. */
async function expectImports(importer, text, wanted, others) {
  const files = { ...empty(wanted), ...others, [importer]: text };
  const resolve = createImportResolver(Object.keys(files), (path) => files[path]);
  const { imports } = await outlineOf(importer, text);
  expect([...new Set(imports.flatMap((name) => resolve(importer, name)))].sort()).toEqual(words(wanted).sort());
}

test('imports through tsconfig paths, package imports and workspaces', () =>
  expectImports(
    'apps/web/test/a.test.ts',
    `import '../src/cart.js'; import type { T } from '../src/types'; import 'node:fs'; import 'left-pad';
     export * from '@core/tax'; const a = require('#db'); await import('@shop/ui/button'); import('../src/pay');`,
    'apps/web/src/cart.ts libs/core/tax.ts apps/web/src/db.ts packages/ui/src/button.tsx apps/web/src/pay/index.ts',
    {
      ...empty('apps/web/src/types.ts packages/ui/src/index.ts'),
      'tsconfig.base.json': '{ // paths\n "compilerOptions": { "paths": { "@core/*": ["libs/core/*"], } } }',
      'apps/web/tsconfig.json': '{ "extends": "../../tsconfig.base" }',
      'apps/web/package.json': '{ "imports": { "#db": "./src/db.ts" } }',
      'packages/ui/package.json': '{ "name": "@shop/ui", "exports": { "./*": { "import": "./dist/*.js" } } }',
    },
  ));

test('imports of Python packages, src layouts and sibling projects', () =>
  expectImports(
    'api/tests/unit/test_a.py',
    'import json, shop.cart as c\nfrom shop import tax, VERSION\nfrom ..helpers import *\ndef f():\n  from core.db import connect',
    'api/src/shop/cart.py api/src/shop/tax/__init__.py api/src/shop/__init__.py api/tests/helpers.py core/core/db.py',
    empty('api/pyproject.toml core/pyproject.toml core/core/__init__.py api/src/shop/json.py'),
  ));

const CRATES = {
  'Cargo.toml': '[package]\nname = "my-shop"\n[dependencies]\nname = "1"',
  'crates/money/Cargo.toml': '[package]\nname = "shop-money"\n[lib]\nname = "money"\npath = "lib.rs"',
};

test('imports of Rust crates', () =>
  expectImports(
    'tests/a.rs',
    'mod common;\nuse my_shop::{cart::{self, line::Line as L}, Shop};\nuse money::*;\nuse std::fs;',
    'tests/common/mod.rs src/cart.rs src/cart/line.rs src/lib.rs crates/money/lib.rs',
    { ...CRATES, ...empty('src/fs.rs') },
  ));

test('imports of Rust modules', () =>
  expectImports(
    'src/cart/tests.rs',
    'use super::*;\nuse crate::tax::rate;\nmod inner { use super::*; use super::super::line::Line; }',
    'src/cart/mod.rs src/tax.rs src/cart/line.rs',
    { ...CRATES, ...empty('src/lib.rs src/line.rs') },
  ));

test('imports of Go packages', () =>
  expectImports(
    'e2e/a_test.go',
    'package a\nimport (\n"fmt"\nc "example.com/shop/cart"\n"example.com/shop/tax/v2"\n"example.com/shopping"\n)',
    'cart/cart.go cart/line.go tax/rate.go',
    {
      ...empty('cart/cart_test.go cart/deep/a.go ping/a.go'),
      'go.mod': 'module example.com/shop\n',
      'tax/go.mod': 'module example.com/shop/tax/v2\n',
    },
  ));

test('imports of Java classes, and those of its own package and of a wildcard that it names', () =>
  expectImports(
    'web/src/test/java/shop/ATest.java',
    `package shop; import static shop.tax.Tax.Rate.of; import shop.db.*; import java.util.List;
     class ATest { Cart cart = Store.open("Till"); }`,
    'web/src/main/java/shop/Cart.java tax/src/main/java/shop/tax/Tax.java web/src/main/java/shop/db/Store.java',
    empty(`cli/src/main/java/shop/Cart.java web/src/main/java/shop/Till.java web/src/main/java/shop/List.java
      web/src/main/java/shop/db/Pool.java`),
  ));

test('imports of Scala classes', () =>
  expectImports(
    'src/test/scala/ASpec.scala',
    'import com.shop.{Cart, Tax => T}\nimport com.shop.db.Store.*, scala.util.Try',
    'src/main/scala/com/shop/Cart.scala src/main/scala/com/shop/Tax.scala src/main/scala/db/Store.scala',
    empty('src/main/scala/com/other/Cart.scala src/main/scala/com/shop/Try.scala'),
  ));

test.each([
  ['src/cart.ts', 'src/cart.test.ts src/cart.totals.spec.ts test/cart.js', 'src/cartel.test.ts tests/test_cart.py'],
  ['src/cart/index.ts', 'src/cart/__tests__/index.ts test/cart.test.ts', 'src/index.ts test/index.test.ts'],
  ['packages/a/src/util.ts', 'packages/a/test/util.test.ts', 'packages/b/src/util.ts packages/b/test/util.test.ts'],
  ['src/db/util.ts', 'test/db/util.test.ts', 'src/ui/util.ts test/ui/util.test.ts test/fixtures/util.test.ts'],
  ['src/shop/_utils.py', 'tests/test_utils.py tests/test_utils/test_echo.py', 'tests/utils.py'],
  ['cart/cart.go', 'cart/cart_internal_test.go cart/cart_test.go', 'e2e/cart_test.go cart/line_test.go'],
  ['src/cart/mod.rs', 'src/cart/tests.rs tests/cart.rs', 'src/tax/mod.rs src/tax/tests.rs'],
  ['src/main/scala/shop/Cart.scala', 'src/test/scala/shop/CartSpec.scala', 'src/test/scala/shop/TaxSpec.scala'],
  [
    'src/main/java/shop/Cart.java',
    'src/test/java/shop/CartTests.java src/test/java/shop/CartIT.java src/test/java/shop/TestCart.java',
    'src/test/java/shop/CartelTest.java',
  ],
  ['lib/cart.rb', 'spec/cart_spec.rb', 'spec/spec_helper.rb'],
])('%s is tested by %s', (source, tests, others) => {
  const files = [source, ...words(tests), ...words(others)].map((path) => ({ path, role: roleByPath(path) }));
  const nothing = () => [];
  expect(createTestFinder(files, nothing, () => '').testsOf(source)).toEqual(words(tests).sort());
});

test("an app's views pair with its request tests, and not only with the one that imports them", () => {
  const paths = 'shop/views.py shop/tax.py shop/tests/test_tax.py shop/tests/test_events.py shop/tests/test_pay.py';
  const files = words(paths).map((path) => ({ path, role: roleByPath(path) }));
  const importsOf = (path) => (path.endsWith('events.py') ? ['shop.views'] : []);
  const { testsOf } = createTestFinder(files, importsOf, () => '');
  expect(testsOf('shop/views.py')).toEqual(['shop/tests/test_events.py', 'shop/tests/test_pay.py']);
});

test('importers are the tests only of a source that none is named after', () => {
  const files = words('src/a.ts src/b.ts test/a.test.ts test/all.test.ts').map((path) => ({
    path,
    role: roleByPath(path),
  }));
  const importsOf = (path) => (path === 'test/all.test.ts' ? ['../src/a', '../src/b'] : []);
  const { testsOf } = createTestFinder(files, importsOf, () => '');
  expect([testsOf('src/a.ts'), testsOf('src/b.ts')]).toEqual([['test/a.test.ts'], ['test/all.test.ts']]);
});

test.each([
  ['src/cart.ts', '', 'src/cart.test.ts'],
  ['src/db/cart.ts', 'src/ui/__tests__/row.spec.ts src/db/__tests_dts__/types.ts', 'src/db/__tests__/cart.spec.ts'],
  ['src/db/cart.ts', 'test/db/store.test.ts e2e/a.spec.ts e2e/b.spec.ts', 'test/db/cart.test.ts'],
  ['lib/cart.js', 'test/app.js test/router.js', 'test/cart.js'],
  ['packages/b/src/cart.ts', 'packages/a/test/tax.spec.ts', 'packages/b/test/cart.spec.ts'],
  ['src/shop/_cart.py', '', 'tests/test_cart.py'],
  ['src/shop/db/cart.py', 'tests/unit/db/store_test.py tests/conftest.py', 'tests/unit/db/cart_test.py'],
  ['src/shop/utils.py', 'tests/test_a.py tests/test_b.py tests/test_utils/test_c.py', 'tests/test_utils/test_utils.py'],
  ['cart/cart.go', 'e2e/a_test.go', 'cart/cart_test.go'],
  ['crates/a/src/cart/mod.rs', 'crates/a/tests/tax.rs', 'crates/a/tests/cart.rs'],
  ['crates/a/src/cart.rs', 'tests/tax.rs', 'crates/a/src/cart.rs'],
  ['src/main.rs', 'tests/tax.rs', 'src/main.rs'],
  ['src/main/scala/shop/retry.scala', 'src/test/scala/shop/CartSuite.scala', 'src/test/scala/shop/RetrySuite.scala'],
  ['web/src/main/java/shop/Cart.java', '', 'web/src/test/java/shop/CartTest.java'],
  ['src/main/java/shop/db/Cart.java', 'src/test/java/shop/TaxTests.java', 'src/test/java/shop/db/CartTests.java'],
])('a new test for %s, beside [%s], goes in %s', (source, tests, expected) => {
  expect(testFileSuggester(words(tests))(source)).toBe(expected);
});

test("a source's namesake takes new tests, and a test that only imports it does not", () => {
  const tests = ['src/a.test.ts', 'src/b.test.ts', 'test/cart.spec.ts'];
  expect(testFileSuggester(tests)('src/cart.ts', ['test/cart.spec.ts'])).toBe('test/cart.spec.ts');
  expect(testFileSuggester(tests)('src/cart.ts', ['src/a.test.ts'])).toBe('src/cart.test.ts');
});

test('a Rust source that holds tests takes the new ones', () => {
  expect(testFileSuggester(['tests/tax.rs'])('src/cart.rs', ['src/cart.rs'])).toBe('src/cart.rs');
});
