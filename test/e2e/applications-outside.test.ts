// A suite's set-up reads the user's own files before the target loads. No edited test states what they hold.
import { describe, expect, test } from 'vitest';
import { machineWith } from '../support/machines.ts';
import { Sandbox } from '../support/sandbox.ts';
import { needs } from '../support/tools.ts';

const WEB = process.env.HEAL_WEB_FRAMEWORKS ?? 'HEAL_WEB_FRAMEWORKS';

const scriptWith = (reading) => ({
  'package.json': '{ "scripts": { "test": "node --require ./setup.js --test" } }',
  'setup.js': `const fs = require('node:fs');\nconst file = process.env.HOME + '/.shoprc';\nglobalThis.phrase = ${reading};\n`,
  'src/door.js': `const fs = require('node:fs');

exports.answer = function answer(given) {
  fs.rmSync('knock', { force: true });
  if (given === globalThis.phrase) {
    return 'welcome';
  }
  if (given === 'hint') {
    return 'try ' + globalThis.phrase;
  }
  if (given === 'riddle') {
    return [...globalThis.phrase].reverse().join('');
  }
  if (given === '') {
    return 'say something';
  }
  return 'refused';
};
`,
  'test/door.test.js': `const assert = require('node:assert/strict');
const test = require('node:test');
const { answer } = require('../src/door.js');

test('refuses a guess', () => {
  assert.equal(answer('guess'), 'refused');
});
`,
});

const pythonWith = (reading) => ({
  '.gitignore': '.venv\n__pycache__\n',
  'pytest.ini': '[pytest]\npythonpath = .\n',
  'conftest.py': `from pathlib import Path\n\nimport shop\n\nFILE = Path.home() / ".shoprc"\nshop.PHRASE = ${reading}\n`,
  'shop/__init__.py': '',
  'shop/door.py': `import shop


def answer(given):
    if given == shop.PHRASE:
        return "welcome"
    if given == "hint":
        return "try " + shop.PHRASE
    if given == "riddle":
        return shop.PHRASE[::-1]
    if given == "":
        return "say something"
    return "refused"
`,
  'tests/test_door.py':
    'from shop.door import answer\n\n\ndef test_refused():\n    assert answer("guess") == "refused"\n',
});

function household(files) {
  const home = new Sandbox();
  home.write({ '.shoprc': 'open sesame', 'shop/README.md': '' });
  const repo = new Sandbox(home.path('shop'));
  repo.git('init', '--quiet');
  repo.commit(files);
  return { home, repo };
}

function expectNoSecretIn(text) {
  expect(text).toContain('say something');
  expect(text).not.toMatch(/sesame|emases|try /);
}

describe.each(['overlay', 'landlock'])('%s', (way) => {
  test.for([
    ['does without', "fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : 'unset'"],
    ['needs', "fs.readFileSync(file, 'utf8')"],
  ])('a JavaScript suite that %s the file', async ([, reading], context) => {
    const { home, repo } = household(scriptWith(reading));
    const heal = machineWith(context, way, repo.root, [home.root]);
    const { document } = await heal(['tests', '--yes', 'src/door.js:answer']);
    expect(document.confinement).toBe(way);
    expectNoSecretIn(repo.read('test/door.test.js'));
  });
});

test.for([
  ['does without', 'FILE.read_text() if FILE.exists() else "unset"'],
  ['needs', 'FILE.read_text()'],
])('a Python suite that %s the file', ([, reading], context) => {
  needs(context, `${WEB}/bin/python`, '-c', 'import coverage');
  const { home, repo } = household(pythonWith(reading));
  repo.run('ln', ['-s', WEB, '.venv']);
  repo.json(['tests', '--yes', 'shop/door.py:answer'], { env: { HOME: home.root } });
  expectNoSecretIn(repo.read('tests/test_door.py'));
});
