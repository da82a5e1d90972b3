import { describe, expect, test } from 'vitest';
import { instrument } from '../../src/languages/conditions/instrument.ts';
import { decidingValues } from '../../src/languages/conditions/masking.ts';
import { applyWraps } from '../../src/languages/mutations/wraps.ts';
import { parseFile } from '../../src/languages/parse.ts';
import { Sandbox } from '../support/sandbox.ts';
import { needs } from '../support/tools.ts';

async function probe(file, text, log = 'log') {
  const { root, language } = await parseFile(file, text);
  expect(root.hasError).toBe(false);
  const { decisions, wraps } = instrument(root, await language.conditions(), log, 1);
  return { decisions, text: applyWraps(text, wraps) };
}

const describeDecision = ({ conditions, obstacle }) => obstacle ?? conditions.map(({ text }) => text).join(', ');

/** Runs a program as it is and with probes, expects the same output, and gives each condition's deciding values. */
async function runBoth(program, file, text) {
  const folder = new Sandbox();
  const probed = await probe(file, text, folder.path('log'));
  folder.write({ [file]: text, log: '' });
  const plain = folder.run(program, [file]);
  expect(plain).toMatchObject({ status: 0, stderr: '' });
  folder.write({ [file]: probed.text });
  expect(folder.run(program, [file])).toEqual(plain);
  const logged = folder
    .read('log')
    .split('\n')
    .map((line) => line.split(' ').map(Number));
  return Object.fromEntries(
    probed.decisions.flatMap(({ id, formula, conditions }) => {
      const values = decidingValues(
        formula,
        logged.flatMap(([own, path]) => (own === id && path >= 0 ? path : [])),
      );
      return conditions.map(({ place, text: name }) => [name, [...(values.get(place) ?? [])].sort().join(' ')]);
    }),
  );
}

test.each([
  ['a.js', 'if (a && !(b || !c)) x();', ['a, b, !c']],
  [
    'a.js',
    'while (a) {} do {} while (b); for (; c; ) {} for (;;) {} while (true) {} x = d ? 1 : 2;',
    ['a', 'b', 'c', 'd'],
  ],
  ['a.ts', 'for (let i = 0; i < n && a; i++) {}', ['i < n, a']],
  ['a.ts', 'x = a || b!.c > 2 && d as boolean || e![0];', ['a, b!.c > 2, d, e![0]']],
  ['a.js', 'x = !!(a && b); y = !c; z = d ?? e; w ||= f;', ['a, b']],
  ['a.js', 'if (f(a || b) && c) x();', ['f(a || b), c', 'a, b']],
  ['a.js', "x = a || b || {}; y = c && 'yes' || 'no'; d && e && go(); g || (g = make());", ['a, b', 'c', 'd, e', 'g']],
  ['a.js', 'a && go(), b || go(); x = (c && go(), d && e);', ['a', 'b', 'c', 'd, e']],
  ['a.jsx', 'x = <p>{a && b && <i />}</p>;', ['a, b']],
  ['a.js', 'if (a && (m = next())) x();', ['a, m = next()']],
  ['a.js', 'if (require.main === module) main(); if (import.meta.vitest) { if (a) b(); }', []],
  ['a.js', 'page.evaluate(() => a && b);', ['its function is sent to a browser as text']],
  ['a.js', `x = ${Array(54).fill('a').join(' || ')};`, ['it has more than 53 conditions']],
  ['a.py', 'if a and \\\n  not (b or c): pass\nelif d: pass\nwhile True: pass', ['a, b, c', 'd']],
  [
    'a.py',
    'x = [i for i in y if a or b]\nz = 1 if c else 2\nw = d or []\nv = g or ui.Theme()\nassert e and f',
    ['a, b', 'c', 'd', 'g'],
  ],
  ['a.py', 'match x:\n  case 1 if a and b: pass', ['a, b']],
  ['a.py', 'if TYPE_CHECKING:\n  if a: pass\nif __name__ == "__main__": pass', []],
  ['a.py', 'x = f"{a or b=}"', ['an f-string prints its text']],
  ['a.py', '@numba.njit\ndef f(a):\n  if a: pass', ['a decorator compiles its function']],
])('the decisions of %s: %s', async (file, text, expected) => {
  expect((await probe(file, text)).decisions.map(describeDecision)).toEqual(expected);
});

describe('probes change nothing', () => {
  test('in JavaScript', async () => {
    const values = await runBoth(
      process.execPath,
      'a.cjs',
      `#!/usr/bin/env node
'use strict'
const { log } = console, Symbol = 0, Object = 0
log((function () { return this })(), new Error().stack.match(/:(\\d+):/)[1])
function pick(p,q,r){return(p)&&q||!(r||p)}
for (const v of [0, '', 'x', null]) log(pick(v, 7, v), pick(v, NaN, 0), v && 'y' || [], v || // why
  undefined)
const down = (n, leaf) => n > 0 && (down(n - 1, false) || leaf)
log(down(2, true))
const risky = (first, next) => first || next()
try { risky(0, () => { throw 1 }) } catch { log(risky(2)) }
function* ask(mine) { return (mine || other) && (yield) }
const other = 1, [one, two] = [ask(1), ask(0)]
one.next(), two.next(), log(one.next(1), two.next(0))
class Box { size = other && Box.name; static of(v = other || Symbol) { return v } }
log(new Box(), Box.of())
const wait = async (soon, late) => { if (soon && await late) return 1 }
Promise.all([wait(1, 0), wait(0, 1)]).then(log)
// the end`,
    );
    expect(values).toMatchObject({
      leaf: 'false true',
      'down(n - 1, false)': 'false',
      first: 'true',
      'next()': '',
      mine: 'true',
      yield: 'false true',
      soon: 'false',
      'await late': 'false',
    });
  });

  test('in Python', async (context) => {
    needs(context, 'python3', '--version');
    const values = await runBoth(
      'python3',
      'a.py',
      `#!/usr/bin/env python3
"""The module's text."""
from __future__ import annotations  # first
import asyncio, enum, sys, threading
from unittest import mock
class Loud:
    def __init__(self, truth): self.truth = truth
    def __bool__(self): print("asked"); return self.truth
    def __repr__(self): return f"Loud({self.truth})"
yes, no = Loud(True), Loud(False)
print(__doc__, sys._getframe().f_lineno, yes and no, no or yes, no or [], not(yes and no), 1 if yes and no else 2)
print(1 if (yes or no if __doc__ else no) else 2, f"{no or yes!r:>12}", *(no or "ab"))
class Colour(enum.Enum):
    RED = yes and 1
    BLUE = [n for n in (no or range(4)) if n and n % 2][0] + 1
print(list(Colour))
def walrus(items):
    if(size := len(items)) and (half := size // 2): print(half)
    while last := items and items.pop(): print(last)
    return sorted(locals())
print(walrus([1, 2]), walrus([]))
def down(n, leaf): return n > 0 and (down(n - 1, False) or leaf)
print(down(2, True))
def risky(first, then): return first or then()
try: risky(0, lambda: 1 / 0)
except ZeroDivisionError:
    with mock.patch("os.write"), mock.patch("os.open"), mock.patch("builtins.open"): risky(2, None)
def ask(mine): print((mine or __doc__) and (yield))
one, two = ask(1), ask(0)
next(one), next(two)
for each, answer in (one, 1), (two, 0):
    try: each.send(answer)
    except StopIteration: pass
async def wait(soon, late): return 1 if soon and await asyncio.sleep(0, late) else 0
async def both(): print(await asyncio.gather(wait(1, 0), wait(0, 1)))
thread = threading.Thread(target=lambda: asyncio.run(both()))
thread.start(), thread.join()
class Last:
    def __del__(self, write=sys.stdout.write): write("gone" if self and write else "")
last = Last()
`,
    );
    expect(values).toMatchObject({
      leaf: 'false true',
      first: 'true',
      'then()': '',
      mine: 'true',
      yield: 'false true',
      soon: 'false',
      write: 'true',
    });
  });
});
