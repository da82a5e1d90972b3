import type { TestDeclaration } from '../../../../languages/parse.ts';
import type { Brief } from '../../../../generators/brief.ts';
import type { Sources } from '../reading/sources.ts';

/** `related` are the test files that import a target. */
export type Errand = Brief & { related: string[] };

/** Under another framework new tests would not run, and under mocks or a browser they would not see what the search saw. */
const OTHER_FRAMEWORK = /['"](tap|tape|ava|uvu|qunit|@playwright\/test|node-tap)['"]/g;
const OTHER_WORLD =
  /\b(vi|jest|mock)\.(mock|doMock|module|unstable_mockModule)\(|^(beforeEach|beforeAll|before)\([^]*?(useFakeTimers|spyOn|stub)|\.only\(|^(t|tap)\.(plan|end)\(/m;

const suitsRunner = (file: string, runner: string, sources: Sources): boolean =>
  sources.treeOf(file) !== undefined &&
  [...(sources.read(file) ?? '').matchAll(OTHER_FRAMEWORK)].every(([, name]) => name === runner);

const isOpen = (file: string, runner: string, sources: Sources): boolean =>
  suitsRunner(file, runner, sources) && !OTHER_WORLD.test(sources.read(file) ?? '');

function testsIn(file: string, sources: Sources): TestDeclaration[] {
  const root = sources.treeOf(file);
  return root ? sources.target.syntax.findTests(root) : [];
}

/** The file that shows how to write a test in `file`. A helper with no tests shows less, so it comes last. */
export function modelFor(
  file: string,
  { test_file, related, sample, runner }: Errand,
  sources: Sources,
): string | undefined {
  const files = [file, test_file, ...related, ...(sample ? [sample.file] : [])].filter((one) =>
    suitsRunner(one, runner, sources),
  );
  return files.find((one) => testsIn(one, sources).length > 0) ?? files[0];
}

/** The file that has a suite of that name already; else the brief's; else, where that would not do, a new one beside it. */
export function fileFor(
  group: string,
  { test_file, test_file_only, related, runner }: Errand,
  sources: Sources,
): string {
  if (test_file_only) return test_file;
  const hasSuite = (file: string): boolean => testsIn(file, sources).some(({ suites }) => suites[0]?.name === group);
  const home = [test_file, ...related].find((file) => isOpen(file, runner, sources) && hasSuite(file));
  for (let count = 1; home === undefined; count++) {
    const file =
      count === 1
        ? test_file
        : test_file.replace(/([-_.](test|spec)|Spec)?\.\w+$/, `-cases${count > 2 ? count - 1 : ''}$&`);
    if (sources.read(file) === undefined || isOpen(file, runner, sources)) return file;
  }
  return home;
}
