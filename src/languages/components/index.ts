import { javascript } from '../javascript/index.ts';
import type { Language } from '../language.ts';

/** Vue's and Svelte's files: JavaScript or TypeScript in script blocks, among markup that is not read. */
export const components: Language = {
  ...javascript,
  id: 'components',
  extensions: { vue: 'vue', svelte: 'svelte' },
  hasMarkup: true,
  naming: {
    ...javascript.naming,
    // SvelteKit keeps names that open with `+` for its routes.
    defaultTestFile: (source) => source.replace(/\+?([^/]*)\.\w+$/, '$1.test.js'),
  },
  inlineTests: undefined,
  declarations: undefined,
  marks: undefined,
  conditions: undefined,
  syntax: async () => (await import('./syntax.ts')).syntax,
  mutations: async () => (await import('./mutations.ts')).mutations,
  // The markup may call a function under another spelling, as `v-focus` does.
  traits: async () => ({ ...(await javascript.traits()), calls: undefined }),
};
