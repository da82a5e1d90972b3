import { expect, test } from 'vitest';
import { requireParser as load } from '../../scripts/parsers.mjs';
import { LANGUAGES } from '../../src/languages/table.ts';

// A misspelt type matches nothing, and would leave a guard off without a word.
test.for(LANGUAGES)('the node types of $id are in its grammar', async (language) => {
  const grammar = ['javascript', 'components'].includes(language.id) ? 'typescript/tsx' : language.id;
  const known = new Set(load(`tree-sitter-${grammar}/src/node-types.json`).map(({ type }) => type));
  const { nodes } = await language.syntax();
  const lists = Object.entries(nodes).filter(([part]) => part !== 'bindingKeywords' && part !== 'shortCircuits');
  expect(lists.flatMap(([, types]) => types).filter((type) => !known.has(type))).toEqual([]);
});
