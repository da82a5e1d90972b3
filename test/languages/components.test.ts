import { expect, test } from 'vitest';
import { outlineOf } from '../../src/languages/outline.ts';
import { SVELTE_LEGACY, SVELTE_RUNES, VUE_OPTIONS, VUE_SETUP, withCrlfAndBom } from '../support/components.ts';
import { measure, oldRepository } from '../support/functions.ts';

async function linesByFunction(path, text) {
  const { functions, fault } = await outlineOf(path, text);
  expect(fault).toBeUndefined();
  return Object.fromEntries(functions.map(({ symbol, start, end }) => [symbol, [start, end]]));
}

test.for([
  ['Counter.vue', VUE_SETUP, { label: [12, 12], add: [13, 18], 'watch(count)': [19, 21] }],
  ['Price.vue', VUE_OPTIONS, { 'computed.price': [8, 13] }],
  ['Counter.svelte', SVELTE_RUNES, { double: [3, 5], label: [14, 14], add: [15, 20] }],
  ['Price.svelte', SVELTE_LEGACY, { price: [5, 10] }],
])("the functions of %s are at the file's own lines, however it was saved", async ([path, text, expected]) => {
  expect(await linesByFunction(path, text)).toEqual(expected);
  expect(await linesByFunction(path, withCrlfAndBom(text))).toEqual(expected);
});

test.for([
  ['on one line', '<script>function a() {} // end</script><script setup>function b() {}</script>', ['a', 'b']],
  ['in JSX', '<script lang=tsx>const a = (n: number) => <b>{n}</b></script>', ['a']],
  ['after Pug', '<template lang="pug">\np a <b {{\n</template>\n<script>function a() {}</script>', ['a']],
  [
    'after unclosed elements',
    '<template><ul><li>a<li v-pre>{{<br></ul></template><script>function a() {}</script>',
    ['a'],
  ],
  ['in a custom block', '<docs><script>function a() {}</script></docs>', []],
  ['in another file', '<script src="./a.js"></script>', []],
  ['in another language', '<script lang="coffee">a = -> 1</script>', []],
])('a script %s', async ([, text, symbols]) => {
  expect(Object.keys(await linesByFunction('a.vue', text))).toEqual(symbols);
});

test("a syntax error is named by the file's own line", async () => {
  const { fault, functions } = await outlineOf('a.vue', VUE_SETUP.replace('const count = ref(0);', 'const = ;'));
  expect(fault).toMatch(/\b11\b/);
  expect(functions.map(({ symbol }) => symbol)).toContain('add');
});

test.for([
  ['src/Counter.vue', VUE_SETUP, 15],
  ['src/Counter.svelte', SVELTE_RUNES, 17],
])('a function of %s is a target, whose history leaves out edits to the markup', ([file, text, gap]) => {
  const repo = oldRepository({ [file]: text.replace('> 50', '> 40') });
  repo.commit({ [file]: text }, 'fix: allow fifty');
  repo.commit({ [file]: `<!-- A counter -->\n${text.replace('>Add<', '>More<')}` }, 'fix: word the button');
  measure(repo, { [file]: [gap + 1] });

  const { targets } = repo.json(['targets']);
  expect(targets).toMatchObject([{ target: `${file}:add`, lines: [gap - 1, gap + 4], uncovered_lines: [gap + 1] }]);
  const reasons = targets[0].why.map(({ text: reason }) => reason).join('\n');
  expect(reasons).toMatch(/^1 fix commit .*"fix: allow fifty"/m);
});
