// Calls the built-in generator as the drain would, but in the sandbox itself and with no gate or proof after it.
import { openProject } from '../../src/config/project.ts';
import { builtinGenerator } from '../../src/synthesis/builtin.ts';
import { takeSnapshot } from '../../src/indexer/take-snapshot.ts';
import { findSuites } from '../../src/runners/suites.ts';

/** Every line of each of `symbols` counts as uncovered. Without `symbols`, every function of the file is a target. */
export async function generateIn(sandbox, file, { symbols, testFile, sample, cap = 5, withheld = [] } = {}) {
  const project = openProject(sandbox.root);
  const snapshot = await takeSnapshot(project);
  const suite = (await findSuites(project)).suiteOf(file);
  const survey = { project, snapshot, suite };
  const test_file = testFile ?? file.replace(/\.\w+$/, '.test$&');
  const { functions } = await snapshot.outlineOf(file);
  const generator = builtinGenerator({ timeoutSeconds: 3600 });
  const [targets, declined] = [[], {}];
  for (const { symbol, start, end } of functions.filter((one) => symbols?.includes(one.symbol) ?? true)) {
    const gaps = Array.from({ length: end - start + 1 }, (_, at) => ({ kind: 'line', line: start + at }));
    const target = {
      target: symbol,
      file,
      symbol,
      lines: [start, end],
      gaps,
      test_file,
    };
    const reason = await generator.declines(target, survey);
    if (reason) declined[symbol] = reason;
    else targets.push(target);
  }
  const [target, ...more_targets] = targets;
  const brief = {
    target,
    more_targets,
    runner: suite.runner,
    package: suite.folder,
    test_file,
    max_tests: cap,
    callers: [],
  };
  const place = {
    ...survey,
    tree: { root: sandbox.root, origin: sandbox.root },
    environment: {},
    withheld,
    progress() {},
  };
  const result = target
    ? await generator.call({ ...brief, sample: sample ? { file: sample, text: sandbox.read(sample) } : null }, place)
    : {};
  for (const { target, reason } of result.declined ?? []) declined[target] = reason;
  return {
    tests: [],
    suspicions: [],
    ...result,
    declined,
    text: sandbox.exists(test_file) ? sandbox.read(test_file) : '',
  };
}
