import { lcovText, measuredRepository } from './measured.ts';

/** A repository whose HEAD has the coverage `before`, kept as the base's report, and whose own report says `after`. */
export function changedRepository(before, after = before) {
  const sandbox = measuredRepository(before);
  sandbox.write({ '.git/base.info': lcovText(before), 'lcov.info': lcovText(after) });
  return sandbox;
}

export const WITH_BASE = ['--base-coverage', '.git/base.info'];
