// From the JVM's names of tests to those of their source: a method, and the classes around it.
import path from 'node:path';
import type { TestIdentity } from '../result.ts';
import type { RunEvent } from '../run-event.ts';
import type { Job } from '../runner.ts';
import { repoPathIn } from '../tree.ts';
import type { JvmTest } from './build-tool.ts';
import { declarationsIn } from './declarations.ts';
import { compileErrorsIn, errorOf } from './failure.ts';
import type { Answers } from './records.ts';
import type { Sources } from './sources.ts';

/** What the runners call a failure of the class itself. */
const NO_METHOD = /^(initializationError|classMethod|executionError|<(beforeAll|afterAll)>)$/;

/** `total(int)[2]` is the row `[2]` of `total`. Surefire 2 writes `total{int}[2]`. */
export function partsOf({ name, className }: Pick<JvmTest, 'name' | 'className'>): { method: string; row: string } {
  const [, method = '', row = ''] = /^([^({[]*)(?:\([^)]*\)|\{[^}]*\})?(\[.*\])?/s.exec(name) ?? [];
  return NO_METHOD.test(method) || method === className ? { method: '', row: '' } : { method, row };
}

/** Empty for a test whose source is not in the repository. */
export function fileOf(sources: Sources, { className, owner }: Pick<JvmTest, 'className' | 'owner'>): string {
  return sources.fileOfClass(className) ?? sources.fileOfClass(owner) ?? '';
}

/** Its file is a repository path. A class that was skipped as a whole is one test under its own name. */
export function identityOf(sources: Sources, test: JvmTest): TestIdentity {
  const { method, row } = partsOf(test);
  const suite = test.className.replace(/^[^$]*\./, '').split('$');
  return { file: fileOf(sources, test), name: method ? method + row : (suite.at(-1) ?? ''), suite };
}

/** The `test` records that heal's own Java and Groovy code writes. */
export function testsIn(answers: Answers): JvmTest[] {
  return answers.all('test').map(([owner = '', className = '', name = '', status, trace, isAssertion]) => ({
    owner,
    className,
    name,
    status: status as JvmTest['status'],
    trace: trace || undefined,
    isAssertion: isAssertion === 'true',
  }));
}

export async function testEvents({ tree }: Job, sources: Sources, tests: JvmTest[]): Promise<RunEvent[]> {
  const absolute = (file = ''): string | undefined => (file ? path.join(tree.root, file) : undefined);
  const events: RunEvent[] = [];
  for (const test of tests) {
    const { status, trace } = test;
    const { file: own, name, suite } = identityOf(sources, test);
    const { method } = partsOf(test);
    const file = absolute(own) ?? '';
    const hasError = status === 'failed' || (status === 'passed' && trace !== undefined);
    const error = hasError ? errorOf(test, (packaged) => absolute(sources.find(packaged))) : undefined;
    const declared = own ? await declarationsIn(sources)(own) : [];
    const line = declared.find((each) => each.name === method && `${each.suites}` === `${suite}`)?.line;
    if (error && method === '') events.push({ kind: 'load_error', file, error });
    else events.push({ kind: 'test', file, line, name, suite, status, error, retried: hasError });
  }
  return events;
}

export function compileEvents({ tree }: Job, output: string): RunEvent[] {
  const errors = compileErrorsIn(output, (file) => repoPathIn(tree, file) ?? file);
  return [...errors].map(([file, error]) => ({ kind: 'load_error', file, error }));
}
