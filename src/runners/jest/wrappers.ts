import { findInvocation } from '../javascript/scripts.ts';
import type { Invocation } from '../runner.ts';

/** Create React App and its kin write jest's configuration as they start it, so only they can start it. */
const WRAPPERS = {
  'react-scripts': /(^|\/)react-scripts$/,
  'react-app-rewired': /(^|\/)react-app-rewired$/,
  '@craco/craco': /(^|\/)craco$/,
};

export function findWrapper(folder: string): Invocation | undefined {
  for (const [wrapper, program] of Object.entries(WRAPPERS)) {
    const found = findInvocation(folder, program, 'test');
    if (found) return { ...found, wrapper, args: found.args.toSpliced(found.args.indexOf('test'), 1) };
  }
  return undefined;
}
