import { fileNameOf, folderOf } from './segments.ts';

/** What a folder and those above it say about the files inside. */
export interface FolderKind {
  /** Vendored or generated. */
  foreign: boolean;
  test: boolean;
  /** Only `spec` speaks for tests, which in many languages is an ordinary module name. */
  onlySpec: boolean;
  /** Fixtures and helpers: test code that declares no tests. */
  testSupport: boolean;
  /** Data for tests, whatever its files are called. */
  fixtures: boolean;
  doc: boolean;
  /** Examples, benchmarks and tooling. */
  aside: boolean;
  /** Below `src` or the like, where `build`, `docs` and `example` are ordinary module names. */
  sources: boolean;
}

const FOREIGN =
  /^(node_modules|bower_components|jspm_packages|_?vendor(ed)?|third[-_]?party|3rdparty|site-packages|\.?venv|Pods|\.yarn|(__)?generated(__)?|lcov-report|htmlcov|\.next|\.nuxt)$/;
const SOURCES = /^(src|lib|app|pkg|internal|cmd|[Ss]ources?)$/;
const TEST =
  /^([Tt]ests?|__tests?(_\w+)?__|e2e|testsuite|.+[-_.]tests|.+\.Test|\w[\w.]*Tests|(android|integration|functional|common|jvm|js|unit)Test)$/;
const TEST_OUTSIDE_SOURCES = /^(cypress|(integration|unit|e2e)[-_]?test)$/;
const FIXTURES = /^(__(mocks|fixtures|testfixtures|snapshots)__|test[-_]?(data|[Ff]ixtures))$/;
const FIXTURES_IN_TESTS = /^(_?fixtures?([-_].+)?|snapshots)$/;
const TEST_SUPPORT = /^(.+[-_])?test(ing)?[-_]?([Uu]tils?|[Hh]elpers?|support)$/;
const SUPPORT_IN_TESTS = /^(_?helpers?|support|mocks|common)$/;
const DOC = /^(docs?|documentation)$/;
const ASIDE =
  /^(_?examples?|samples?|demos?|bench(es|marks?)?|playgrounds?|fuzz|template-.+|docs_src|flow-typed|xtask(-.+)?)$/;
const TOOLING = /^(scripts|ci|misc)$/;
/** Its children are packages, which may have any name. */
const PACKAGES = /(^|\/)(packages|crates|apps|libs|modules|services)$/;
const PACKAGE_ROOT = /^$|(^|\/)(packages|crates|apps|libs)\/[^/]+$/;
/** Below it, folders are the parts of a JVM package name. */
const JVM_SOURCES = /(^|\/)src\/(main|test)\/(java|kotlin|scala[^/]*|groovy)(\/|$)/;

const ROOT: FolderKind = {
  foreign: false,
  test: false,
  onlySpec: false,
  testSupport: false,
  fixtures: false,
  doc: false,
  aside: false,
  sources: false,
};
const kinds = new Map([['', ROOT]]);

export function kindOfFolder(folder: string): FolderKind {
  let kind = kinds.get(folder);
  if (!kind) kinds.set(folder, (kind = classify(folderOf(folder), fileNameOf(folder))));
  return kind;
}

function classify(parent: string, name: string): FolderKind {
  const above = kindOfFolder(parent);
  if (JVM_SOURCES.test(parent)) return above;
  return {
    foreign: above.foreign || FOREIGN.test(name),
    ...testKindOf(parent, name, above),
    doc: above.doc || (!above.sources && DOC.test(name)),
    aside: above.aside || isAside(parent, name, above),
    sources: above.sources || SOURCES.test(name),
  };
}

type TestKind = Pick<FolderKind, 'test' | 'onlySpec' | 'testSupport' | 'fixtures'>;

function testKindOf(parent: string, name: string, above: FolderKind): TestKind {
  const fixtures = above.fixtures || holdsFixtures(name, above);
  const testSupport = above.testSupport || fixtures || holdsTestSupport(parent, name, above);
  const surelyTest = testSupport || holdsTests(parent, name, above);
  const onlySpec = !surelyTest && holdsSpecs(parent, name, above);
  return { test: surelyTest || onlySpec, onlySpec, testSupport, fixtures };
}

function holdsFixtures(name: string, above: FolderKind): boolean {
  return FIXTURES.test(name) || name === 'fixtures' || (above.test && FIXTURES_IN_TESTS.test(name));
}

function holdsTestSupport(parent: string, name: string, above: FolderKind): boolean {
  // An application keeps its mock server there, and may start it in development too.
  if (name === 'mocks' && /^(src|testing)$/.test(fileNameOf(parent))) return true;
  return TEST_SUPPORT.test(name) || (above.test && SUPPORT_IN_TESTS.test(name));
}

function holdsSpecs(parent: string, name: string, above: FolderKind): boolean {
  return above.onlySpec || (/^specs?$/.test(name) && !above.sources && !PACKAGES.test(parent));
}

function holdsTests(parent: string, name: string, above: FolderKind): boolean {
  if ((above.test && !above.onlySpec) || TEST.test(name)) return true;
  // Deeper down, `testing` is a library's public help for its users' tests, as in numpy/testing.
  if (name === 'testing') return parent === '';
  if (name === 'it') return fileNameOf(parent) === 'src';
  return !above.sources && !PACKAGES.test(parent) && TEST_OUTSIDE_SOURCES.test(name);
}

function isAside(parent: string, name: string, above: FolderKind): boolean {
  if (above.sources) return false;
  return name.startsWith('.') || ASIDE.test(name) || (TOOLING.test(name) && PACKAGE_ROOT.test(parent));
}
