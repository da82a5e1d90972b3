// Each sample's test names say what its real runner does with them: they hold `runs` or `skips`.
import fs from 'node:fs';
import { parseFile } from '../../src/languages/parse.ts';

export function sample(name) {
  return fs.readFileSync(new URL(`samples/${name}.txt`, import.meta.url), 'utf8');
}

export async function testsIn(path, text) {
  const { syntax, root } = await parseFile(path, text);
  return syntax.findTests(root);
}

/** Whether each test is skipped, by its name. */
export async function skipsIn(path, text) {
  return Object.fromEntries((await testsIn(path, text)).map(({ name, skipped }) => [name, skipped]));
}
