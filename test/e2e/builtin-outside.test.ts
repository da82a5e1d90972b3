// The built-in generator states no value that came from outside the repository.
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { generateIn } from '../support/builtin.ts';
import { Sandbox, temporaryFolder } from '../support/sandbox.ts';
import { needs } from '../support/tools.ts';

const SECRET = 'madeup-s3cr3t';
const JSON_TEXT = JSON.stringify({ token: SECRET });
const withheld = [{ name: 'SHOP_TOKEN' }];

afterEach(() => vi.unstubAllEnvs());

/** Gives the path of a file of settings in a new home folder. */
function settingsAtHome() {
  const home = temporaryFolder();
  vi.stubEnv('HOME', home);
  fs.writeFileSync(path.join(home, '.shoprc.json'), JSON_TEXT);
  return path.join(home, '.shoprc.json');
}

function project(files) {
  const repo = Sandbox.repository({ '.gitignore': 'local*\n', 'own.json': '{"token":"tracked"}', ...files });
  repo.write({
    'local.json': JSON_TEXT,
    'local.js': `module.exports = ${JSON_TEXT};`,
    'local_settings.py': `TOKEN = "${SECRET}"\n`,
  });
  return repo;
}

describe('JavaScript', () => {
  const LIB = `function header(scheme) {\n  return scheme === 'basic' ? 'Basic ' + token : 'Bearer ' + token;\n}
function double(n) {\n  return n * 2;\n}\nmodule.exports = { header, double };\n`;
  const HEAD = "const fs = require('node:fs');\nconst os = require('node:os');\n";
  const generate = (expression, inTarget) => {
    const token = `${HEAD}const token = ${expression.replace('FILE', JSON.stringify(settingsAtHome()))};\n`;
    const files = inTarget
      ? { 'lib.js': token + LIB }
      : {
          'settings.js': `${token}exports.token = token;`,
          'lib.js': `const { token } = require('./settings');\n${LIB}`,
        };
    return generateIn(project({ 'package.json': '{}', ...files }), 'lib.js', { withheld });
  };

  test.each([
    ["JSON.parse(fs.readFileSync(FILE, 'utf8')).token", 'reaches files'],
    ['require(FILE).token', 'reaches files'],
    ["fs.existsSync(os.homedir() + '/.shoprc.json') ? 'set' : 'unset'", 'reaches files'],
    ["require('./local.json').token", 'reaches files'],
    ["(() => { try { return require('./local.js').token; } catch { return 'none'; } })()", 'reaches files'],
    ['process.env.SHOP_TOKEN', 'the environment'],
    ['os.hostname().toUpperCase()', 'the environment'],
    ['os.userInfo().username', 'the environment'],
    ['__dirname', 'a test could state'],
    ["require('node:child_process').execSync('whoami').toString()", 'the environment'],
  ])('%s gives no test, and the rest of the file does', async (expression, reason) => {
    const { declined, text } = await generate(expression);
    expect(declined).toEqual({ header: expect.stringContaining(reason) });
    expect(text).toContain('double(');
    expect(text).not.toMatch(/s3cr3t|Bearer/);
  });

  test("the reason names the file that the target's own module reads", async () => {
    const { declined } = await generate("fs.readFileSync(os.homedir() + '/.shoprc.json', 'utf8')", true);
    expect(declined.header).toContain('it reads ~/.shoprc.json as it loads');
  });

  test('a tracked file may be read', async () => {
    const { text } = await generate("JSON.parse(fs.readFileSync(__dirname + '/own.json', 'utf8')).token");
    expect(text).toContain('Bearer tracked');
  });
});

describe('Python', () => {
  const LIB = `from .settings import TOKEN\n\n\ndef header(scheme: str) -> str:
    return "Basic " + TOKEN if scheme == "basic" else "Bearer " + TOKEN\n`;
  const generate = (context, statement, file = 'shop/lib.py') => {
    needs(context, 'python3', '-c', 'import pytest');
    const repo = project({
      'shop/__init__.py': 'from . import settings\n',
      'shop/settings.py': `import getpass, json, os, platform, socket\n${statement.replace('FILE', JSON.stringify(settingsAtHome()))}\n`,
      'shop/lib.py': LIB,
      'shop/sums.py': 'def double(n: int) -> int:\n    return n * 2\n',
    });
    return generateIn(repo, file, { testFile: 'tests/test_lib.py', withheld });
  };
  const OPTIONAL = 'try:\n    TOKEN = open("local.json").read()\nexcept OSError:\n    TOKEN = "none"';

  test.for([
    ['TOKEN = json.load(open(FILE))["token"]', '.shoprc.json as it loads'],
    ['TOKEN = str(os.path.exists(os.path.expanduser("~/.shoprc.json")))', 'it reads ~/.shoprc.json'],
    [OPTIONAL, 'it reads local.json'],
    ['from local_settings import TOKEN', 'it reads local_settings.py'],
    ['TOKEN = os.environ["SHOP_TOKEN"]', 'the environment'],
    ['TOKEN = socket.gethostname()', 'the environment'],
    ['TOKEN = platform.node()', 'the environment'],
    ['TOKEN = getpass.getuser()', 'the environment'],
    ['TOKEN = __file__', 'a test could state'],
  ])('%s gives no test', async ([statement, reason], context) => {
    const { declined, text } = await generate(context, statement);
    expect(declined).toEqual({ header: expect.stringContaining(reason) });
    expect(text).toBe('');
  });

  test('a tracked file may be read, and a module that needs no settings is tested', async (context) => {
    expect((await generate(context, 'TOKEN = json.load(open("own.json"))["token"]')).text).toContain('Bearer tracked');
    expect((await generate(context, OPTIONAL, 'shop/sums.py')).text).toContain('double(');
  });
});
