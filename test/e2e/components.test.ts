// Vue's and Svelte's own compilers, under vitest: coverage lands on the file's lines, and mutants get true verdicts.
import path from 'node:path';
import { expect, test } from 'vitest';
import { SVELTE_LEGACY, SVELTE_RUNES, VUE_OPTIONS, VUE_SETUP, withCrlfAndBom } from '../support/components.ts';
import { changesBy, expectPlainRunsToAgree } from '../support/mutation.ts';
import { manifest, projectWith } from '../support/runners.ts';
import { needs } from '../support/tools.ts';

const TOOLS = process.env.HEAL_JAVASCRIPT_APPLICATIONS ?? '$HEAL_JAVASCRIPT_APPLICATIONS';

const VUE = {
  extension: 'vue',
  packages: ['vue', '@vitejs/plugin-vue'],
  sources: [VUE_SETUP, VUE_OPTIONS],
  plugin: `import plugin from '@vitejs/plugin-vue';`,
  mounting: `import { createApp, nextTick as tick } from 'vue';
const show = (component, props) => createApp(component, props).mount(fresh());`,
  gaps: { 'src/Counter.vue:add': [15], 'src/Price.vue:computed.price': [10] },
  killed: '`count.value += 1` becomes `count.value -= 1`',
};

const SVELTE = {
  extension: 'svelte',
  packages: ['svelte', '@sveltejs/vite-plugin-svelte'],
  sources: [SVELTE_RUNES, SVELTE_LEGACY],
  plugin: `import { svelte as plugin } from '@sveltejs/vite-plugin-svelte';`,
  mounting: `import { mount, tick } from 'svelte';
const show = (component, props) => mount(component, { target: fresh(), props });`,
  gaps: { 'src/Counter.svelte:add': [17], 'src/Price.svelte:price': [7] },
  killed: '`count >= limit` becomes `count < limit`',
};

function application({ extension, packages, sources: [counter, price], plugin, mounting }) {
  const all = ['vitest', '@vitest/coverage-v8', 'happy-dom', ...packages];
  const devDependencies = Object.fromEntries(all.map((name) => [name, '*']));
  const files = {
    '.gitignore': 'node_modules\ncoverage\n',
    'package.json': manifest('vitest run', { type: 'module', devDependencies }),
    'vitest.config.js': `${plugin}
export default { plugins: [plugin()], resolve: { conditions: ['browser'] }, test: { environment: 'happy-dom' } };\n`,
    [`src/Counter.${extension}`]: counter,
    [`src/Price.${extension}`]: withCrlfAndBom(price),
    'src/shop.test.js': `import { expect, test } from 'vitest';
import Counter from './Counter.${extension}';
import Price from './Price.${extension}';
${mounting}
const fresh = () => ((document.body.innerHTML = '<main></main>'), document.querySelector('main'));
const shown = () => document.querySelector('p').textContent;
test('fills up', async () => {
  show(Counter, { limit: 1 });
  expect(shown()).toContain('open');
  document.querySelector('button').click();
  await tick();
  expect(shown()).toContain('full');
});
test('shows a price', () => {
  show(Price, { cents: 250 });
  expect(shown()).toBe('2.5');
});
`,
  };
  return projectWith(files, all, TOOLS);
}

test.for([VUE, SVELTE])('the functions of a $extension file have coverage and mutants', (framework, context) => {
  needs(context, 'test', '-d', path.join(TOOLS, 'node_modules', framework.packages[1]));
  const repo = application(framework);
  repo.json(['coverage']);
  const { targets } = repo.json(['targets']);
  const unrun = targets.filter(({ uncovered_lines: lines }) => lines.length > 0);
  expect(Object.fromEntries(unrun.map(({ target, uncovered_lines: lines }) => [target, lines]))).toEqual(
    framework.gaps,
  );

  const found = repo.json(['mutate']);
  expect([...new Set(found.mutants.map(({ status }) => status))].sort()).toEqual(['killed', 'not_covered', 'survived']);
  expect(changesBy(found, 'killed')).toContain(framework.killed);
  const oneOfEach = new Map(found.mutants.map((mutant) => [`${mutant.file} ${mutant.status}`, mutant]));
  expectPlainRunsToAgree(repo, [...oneOfEach.values()], [process.execPath, 'node_modules/vitest/vitest.mjs', 'run']);
});
