// The same random decisions and inputs in C, JavaScript, TypeScript and Python: heal has to count as gcc does.
import { expect, test } from 'vitest';
import { randomSource } from '../../support/random.ts';
import { manifest, projectWith } from '../../support/runners.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';

const [GCC, GCOV] = ['gcc', 'gcov'].map((name) => `${process.env.HEAL_GCC_PREFIX ?? ''}${name}`);
const SEED = Number(process.env.HEAL_SEED ?? 1);
const DECISIONS = 200;
const NAMES = [...'abcdefgh'];
const PARAMETERS = NAMES.join(', ');

/** Each language's false values, and its true ones. */
const VALUES = {
  c: [['0'], ['1']],
  js: [
    ['0', 'false', 'null', 'undefined', "''", 'NaN', '0n'],
    ['1', 'true', "'0'", '[]', 'Symbol()', '2n'],
  ],
  py: [
    ['0', 'False', 'None', "''", '[]', '{}'],
    ['1', 'True', "'0'", '[0]', 'object()'],
  ],
};

function randomDecisions({ below, pick }) {
  const over = (names) => {
    const cut = 1 + below(Math.max(1, names.length - 1));
    const part =
      names.length > 1 ? `(${over(names.slice(0, cut))} ${pick(['&&', '||'])} ${over(names.slice(cut))})` : names[0];
    return below(5) === 0 ? `(!${part})` : part;
  };
  return Array.from({ length: DECISIONS }, (_, at) => ({
    name: `f${at}`,
    text: over(NAMES.slice(0, 1 + below(NAMES.length))),
    calls: Array.from({ length: below(14) }, () => NAMES.map(() => below(2))),
  }));
}

/** By decision: how many conditions it has, and for each open one its name and the values that it lacks. */
function countedByGcc(decisions, calls) {
  const folder = new Sandbox();
  const typed = NAMES.map((name) => `int ${name}`).join(', ');
  const functions = decisions.map(({ name, text }) => `int ${name}(${typed}) { if (${text}) return 1; return 0; }`);
  folder.write({ 'm.c': `${functions.join('\n')}\nint main() { ${calls.join('; ')}; return 0; }\n` });
  expect(folder.run(GCC, ['--coverage', '-fcondition-coverage', '-O0', 'm.c', '-o', 'm'])).toMatchObject({ status: 0 });
  folder.run(folder.path('m'), []);
  const { files } = JSON.parse(folder.run(GCOV, ['--conditions', '--json-format', '--stdout', 'm.c']).stdout);
  return files[0].lines.flatMap(({ conditions }) => conditions);
}

test('each decision has the open conditions that gcc finds', (context) => {
  needs(context, GCC, '-fcondition-coverage', '-fsyntax-only', '-xc', '/dev/null');
  needs(context, 'python3', '-c', 'import pytest, coverage');
  const random = randomSource(SEED);
  const decisions = randomDecisions(random);
  const callsWith = (values) =>
    decisions.flatMap(({ name, calls }) =>
      calls.map((call) => `${name}(${call.map((truth) => random.pick(values[truth]))})`),
    );
  const names = decisions.map(({ name }) => name).join(', ');
  const inPython = (text) => text.replaceAll('&&', 'and').replaceAll('||', 'or').replaceAll('!', 'not ');
  const lines = (write) => `${decisions.map(write).join('\n')}\n`;
  // Where it has more than one condition, every other decision is a value, and not a test.
  const isValue = (text, at) => at % 2 === 0 && text.includes(' ');
  const typed = NAMES.map((name) => `${name}: number`).join(', ');
  const repo = projectWith(
    {
      'package.json': manifest('vitest run', { type: 'module' }),
      'src/plain.js': lines(
        ({ name, text }, at) =>
          `export const ${name} = (${PARAMETERS}) => ${text}${isValue(text, at) ? '' : ' ? 1 : 0'};`,
      ),
      'src/typed.ts': lines(
        ({ name, text }) => `export function ${name}(${typed}) { if (${text}) return 1; return 0; }`,
      ),
      ...Object.fromEntries(
        ['plain.js', 'typed.ts'].map((file) => [
          `test/${file.replace('.', '.test.')}`,
          `import { test } from 'vitest';\nimport { ${names} } from '../src/${file}';\ntest('all', () => {\n${callsWith(VALUES.js).join(';\n')}\n});\n`,
        ]),
      ),
      'pyproject.toml': '[tool.pytest.ini_options]\n',
      'shop/rules.py': lines(
        ({ name, text }, at) =>
          `def ${name}(${PARAMETERS}): return ${isValue(text, at) ? inPython(text) : `1 if ${inPython(text)} else 0`}`,
      ),
      'tests/test_rules.py': `from shop.rules import *\n\ndef test_all():\n    ${callsWith(VALUES.py).join('\n    ')}\n`,
    },
    ['vitest'],
  );
  const byGcc = countedByGcc(decisions, callsWith(VALUES.c));
  const expected = byGcc.map(({ not_covered_true: whenTrue, not_covered_false: whenFalse }, at) => {
    const lacks = NAMES.map((_, place) => whenTrue.includes(place) + whenFalse.includes(place));
    return `${decisions[at].text} lacks ${NAMES.flatMap((name, place) => (lacks[place] ? name + lacks[place] : []))}`;
  });
  const { files, unmeasured } = repo.json(['coverage', '--conditions']).conditions;
  expect([files.length, unmeasured, byGcc.length]).toEqual([3, [], DECISIONS]);
  for (const { path, open, conditions_found: found } of files) {
    const actual = decisions.map(({ text }, at) => {
      const own = open.filter(({ line }) => line === at + 1);
      return `${text} lacks ${own.map((each) => each.text.at(-1) + each.missing.length)}`;
    });
    expect(actual, path).toEqual(expected);
    expect(found, path).toBe(byGcc.reduce((sum, { count }) => sum + count / 2, 0));
  }
});
