import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { unlessPastLimit } from '../../languages/limits.ts';
import { outlineOf } from '../../languages/outline.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import { compareText } from '../../system/paths.ts';
import { type SuiteRun, fullNameOf } from '../result.ts';
import { runSuite } from '../run.ts';
import type { Suite, Tree } from '../runner.ts';
import type { TestReach } from '../../store/per-test.ts';

/** From a hit line to the function that it proves to have run. */
type Witnesses = (line: number) => string | undefined;

/** `run` is the whole suite's, with coverage. Where it has no lines by test, each test file is run alone. */
export async function reachOf(
  tree: Tree,
  suite: Suite,
  run: SuiteRun,
  onProgress: (done: number, all: number) => void,
): Promise<TestReach[]> {
  const witnesses = new Map<string, Witnesses>();
  for (const [file, coverage] of run.coverage ?? []) witnesses.set(file, await witnessesIn(tree.root, file, coverage));
  const targetsOf = (lines: Iterable<readonly [string, number[]]>): string[] => {
    const targets = [...lines].flatMap(([file, hit]) => hit.flatMap((line) => witnesses.get(file)?.(line) ?? []));
    return [...new Set(targets)].sort(compareText);
  };
  if (run.linesByTest) {
    return run.linesByTest.map((test) => ({
      file: test.file,
      by: 'test',
      names: [fullNameOf(test)],
      targets: targetsOf(test.lines),
    }));
  }
  const ran = run.tests.filter(({ status }) => status !== 'skipped');
  const files = [...new Set(ran.map(({ file }) => file))];
  const reached: TestReach[] = [];
  for (const [done, file] of files.entries()) {
    onProgress(done, files.length);
    const { coverage } = files.length === 1 ? run : await runSuite(tree, suite, { files: [file], coverage: true });
    if (!coverage) continue;
    const names = ran.filter((test) => test.file === file).map(fullNameOf);
    reached.push({
      file,
      by: 'file',
      names,
      targets: targetsOf([...coverage].map(([source, { hitLines }]) => [source, hitLines])),
    });
  }
  return reached;
}

/** A function's first line is also hit when it is only defined, so it counts only where no other is measured. */
async function witnessesIn(root: string, file: string, { hitLines, missedLines }: FileCoverage): Promise<Witnesses> {
  const outline = await outlineOf(file, readTextOrEmpty(root, file)).catch(unlessPastLimit);
  if (!outline) return () => file;
  const measured = new Set([...hitLines, ...missedLines]);
  const owners = new Map<number, string>();
  // An inner function comes after the one around it, and takes its own lines back.
  for (const { symbol, start, end } of outline.functions) {
    const body = Array.from({ length: end - start }, (_, at) => start + at + 1).filter((line) => measured.has(line));
    for (const line of body.length > 0 ? body : [start]) owners.set(line, `${file}:${symbol}`);
  }
  return (line) => owners.get(line);
}
