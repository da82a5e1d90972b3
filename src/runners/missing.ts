import { HealError } from '../system/errors.ts';
import type { SuitePlace } from './runner.ts';

/** Says that a runner or its coverage tool is not there, with the command that installs it. */
export function toolMissing(
  { suite }: SuitePlace,
  kind: 'runner' | 'coverage',
  tool: string,
  install: string,
): HealError {
  const where = suite.folder === '' ? '' : ` in ${suite.folder}`;
  const [code, message] =
    kind === 'runner'
      ? ['runner_missing', `The tests${where} need ${tool}, which is not installed.`]
      : ['coverage_tool_missing', `Measuring coverage${where} needs ${tool}, which is not installed.`];
  return new HealError(code, message, `Run \`${install}\`${where}.`);
}

/** For a runner that comes with its language's toolchain. */
export async function orMissing<Result>(
  { suite }: SuitePlace,
  toolchain: string,
  running: Promise<Result>,
): Promise<Result> {
  return running.catch((cause: unknown) => {
    if (!(cause instanceof HealError) || cause.code !== 'program_missing') throw cause;
    const message = `The tests need ${suite.runner}, which is not on PATH.`;
    throw new HealError('runner_missing', message, `Install ${toolchain}.`, { cause });
  });
}
