// tap takes one pattern for each depth of subtests, so choosing a test takes the names of those around it.
import { parseFile } from '../../languages/parse.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import { escapeRegExp } from '../../system/wording.ts';
import type { Job } from '../runner.ts';
import { onDisk } from '../tree.ts';

export async function grepFlags({ tree, files = [], request: { names = [] } }: Job): Promise<string[]> {
  const declared: string[][] = [];
  for (const file of names.length > 0 ? files : []) {
    declared.push(...(await titlesIn(file, readTextOrEmpty(onDisk(tree, file)))));
  }
  const paths = names.flatMap((name) => {
    const found = declared.filter((titles) => titles.at(-1) === name);
    return found.length > 0 ? found : [[name]];
  });
  const depth = paths.length > 0 ? Math.min(...paths.map(({ length }) => length)) : 0;
  return Array.from({ length: depth }, (_, at) => {
    const titles = new Set(paths.map((each) => escapeRegExp(each[at] ?? '').replace(/\s/g, '\\s')));
    return `--grep=/^\\s*(${[...titles].join('|')})\\s*$/`;
  });
}

/** Of each test in a file, outermost first. A file that cannot be parsed is left to tap. */
async function titlesIn(file: string, text: string): Promise<string[][]> {
  const parsed = await parseFile(file, text).catch(() => undefined);
  const tests = parsed?.syntax.findTests(parsed.root) ?? [];
  return tests.map(({ suites, name }) => [...suites.map((suite) => suite.name), name]);
}
