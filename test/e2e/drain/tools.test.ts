// The Check step with real tools, on proposals that skip the steps before it.
import { expect, onTestFinished, test, vi } from 'vitest';
import { openProject } from '../../../src/config/project.ts';
import { answerComplaints } from '../../../src/drain/check/complaints.ts';
import { format } from '../../../src/drain/check/format.ts';
import { openWorkbench } from '../../../src/drain/copy/workbench.ts';
import { proposalOf } from '../../../src/drain/proposals/proposal.ts';
import { testsDocument } from '../../../src/output/tests-build.ts';
import { fates } from '../../support/drain.ts';
import { PROJECT_ROOT, Sandbox } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';

async function checked(files, path, after) {
  const bench = await openWorkbench(openProject(Sandbox.repository(files).root));
  onTestFinished(() => bench.scratch.remove());
  const events = [];
  const inspection = { bench, reporter: { step: () => undefined, emit: (event) => events.push(event) } };
  const start = await proposalOf([{ path, before: files[path], after, encoding: 'utf8', executable: false }], []);
  const testFiles = Object.keys(files).filter((file) => /test/.test(file));
  const { edits } = await answerComplaints(inspection, await format(inspection, start), testFiles);
  const { checks, notes } = testsDocument({ request: {}, targets: [] }, events);
  return {
    fates: fates({ tests: start.tests.map(({ record }) => record) }),
    text: edits[0]?.after,
    ran: checks.map(({ tool, kind, detail }) => detail ?? `${tool} ${kind}`),
    notes,
  };
}

const HEAD = 'from shop import postage\n';
const pytest = (name, body) => `\n\ndef test_${name}():\n    ${body}\n`;
const GOOD = pytest('good', 'assert postage(1) == 4');
const PYTHON = {
  'shop.py': 'def postage(grams: int) -> int:\n    return 4\n\n\nOLD_FAULT: int = "text"\n',
  'tests/test_old.py': HEAD + GOOD,
};
const NEW_PY = 'tests/test_new.py';

test('Ruff formats, fixes what it can and cuts the rest, but not for its view of a value card', async (context) => {
  needs(context, 'ruff', '--version');
  const settings = '[tool.ruff.lint]\nselect = ["E", "F", "ERA"]\n[tool.ruff.format]\nquote-style = "single"\n';
  const card = '# Value: protects=a; fails_when=shop.py:2 in postage: b; why_new=c;\n# seam=none\n';
  const carded = GOOD.replace('def', `${card}def`);
  const text = `import os\n${HEAD}${carded.replace('1) == 4', '"a")==4')}${pytest('bad', 'assert postage(1) != None')}`;
  expect(await checked({ ...PYTHON, 'pyproject.toml': settings }, NEW_PY, text)).toEqual({
    fates: { test_good: 'keep', test_bad: 'lint' },
    text: HEAD + carded.replace('(1)', "('a')"),
    ran: ['ruff format', 'ruff lint'],
    notes: [expect.stringContaining('objects to the comment above a new test')],
  });
});

test('a rule that the existing tests are not held to binds no new test', async (context) => {
  needs(context, 'ruff', '--version');
  const old = HEAD + ['a', 'b', 'c'].map((name) => GOOD.replace('good', name)).join('');
  const files = { ...PYTHON, 'ruff.toml': 'lint.select = ["S101", "ANN", "D100", "E711"]', 'tests/test_old.py': old };
  const result = await checked(files, NEW_PY, HEAD + GOOD + pytest('bad', 'assert postage(1) != None'));
  expect(result.fates).toEqual({ test_good: 'keep', test_bad: 'lint' });
});

test('Black and Flake8 leave the old text alone', async (context) => {
  needs(context, 'black', '--version');
  needs(context, 'flake8', '--version');
  const old = `import os\n${HEAD}${pytest('old', 'assert postage( 2 )==4')}`;
  const files = { ...PYTHON, 'pyproject.toml': '[tool.black]\n', '.flake8': '[flake8]\n', 'tests/test_old.py': old };
  const text = old + GOOD.replace(' == ', '==') + pytest('bad', 'assert postage(1) != None');
  expect(await checked(files, 'tests/test_old.py', text)).toMatchObject({
    fates: { test_good: 'keep', test_bad: 'lint' },
    text: old + GOOD,
    ran: ['black format', 'flake8 lint'],
  });
});

test.for([
  ['strict = true', 'type'],
  ['check_untyped_defs = true\nfiles = ["shop.py", "tests"]', 'type'],
  ['strict = true\nfiles = ["shop.py"]', 'keep'],
  ['strict = true\nexclude = [\n  "^tests/",\n]', 'keep'],
])('mypy blames no test for the code that it imports, with %j', async ([settings, fate], context) => {
  needs(context, 'mypy', '--version');
  const text = HEAD + GOOD + pytest('bad', 'assert postage("a") == 4');
  const files = { 'shop.py': PYTHON['shop.py'], 'pyproject.toml': `[tool.mypy]\n${settings}\n` };
  expect((await checked(files, NEW_PY, text)).fates).toEqual({ test_good: 'keep', test_bad: fate });
});

test('Clippy cuts a test for an error and not for a warning, also in a member of a workspace', async (context) => {
  needs(context, 'cargo', 'clippy', '--version');
  const crate = (...bodies) =>
    `pub fn postage() -> Option<u32> {\n    Some(4)\n}\n\n#[cfg(test)]\nmod tests {\n    use super::*;\n${bodies.map((body) => `\n    #[test]\n    fn ${body}\n`).join('')}}\n`;
  const old = 'old() {\n        assert_eq!(postage(), Some(4));\n    }';
  const warned = 'warned() {\n        assert_eq!(postage().is_some(), true);\n    }';
  const files = {
    'Cargo.toml': '[workspace]\nmembers = ["shop"]\nresolver = "2"\n',
    'shop/Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\n[lints.clippy]\nunwrap_used = "deny"\n',
    'shop/src/lib.rs': crate(old),
  };
  const text = crate(old, warned, 'denied() { assert_eq!(postage().unwrap(), 4); }');
  expect(await checked(files, 'shop/src/lib.rs', text)).toMatchObject({
    fates: { warned: 'keep', denied: 'lint' },
    text: crate(old, warned),
    ran: ['cargo fmt format', 'cargo clippy lint'],
  });
});

test.for([
  ['a tsconfig of their own', { 'tsconfig.test.json': '{ "extends": "./tsconfig.shared.json" }' }, 'type'],
  ['only a base that takes in every file', {}, 'keep'],
])('tsc, for tests with %s', async ([, configs, fate]) => {
  vi.stubEnv('PATH', `${PROJECT_ROOT}/node_modules/.bin:${process.env.PATH}`);
  onTestFinished(() => vi.unstubAllEnvs());
  const files = {
    ...configs,
    'tsconfig.shared.json': '{ "compilerOptions": { "strict": true, "lib": ["es5"], "types": [] } }',
    'tsconfig.json': '{ "extends": "./tsconfig.shared", "include": ["src"] }',
    'src/shop.ts': 'export const postage = (grams: number) => grams;\nexport const oldFault: number = "text";\n',
    'globals.d.ts': 'declare function test(name: string, body: () => unknown): void;\n',
  };
  const text = `import { postage } from '../../src/shop';\n\ntest('good', () => postage(1));\n\ntest('bad', () => postage('a'));\n`;
  expect((await checked(files, 'test/(shop)/shop.test.ts', text)).fates).toEqual({ good: 'keep', bad: fate });
});
