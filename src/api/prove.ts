import { HealError } from '../system/errors.ts';
import { proveWritten } from '../verify/proof/written/prove-written.ts';
import type { ProveDocument } from '../verify/proof/written/report.ts';
import { type ApiCall, projectOf, repoPathOf, runCall } from './call.ts';

export interface ProveInput {
  /** Test files, or folders that hold some. */
  files?: string[];
  /** Also runs the tests on the production code of this commit. */
  base?: string;
  /** Finds the tests that `heal tests` landed, by their value cards. */
  landed?: boolean;
  unconfined?: boolean;
}

export function prove(
  given: ApiCall,
  { files = [], base, landed = false, unconfined }: ProveInput,
): Promise<ProveDocument> {
  return runCall(given, (call) => {
    if (files.length === 0 && !landed) {
      throw new HealError('usage', 'There is nothing to prove.', 'Name a test file, or pass --landed.');
    }
    const project = projectOf(call);
    const paths = files.map((file) => repoPathOf(call, project, file));
    const { warn, step } = call.reporter;
    return proveWritten(project, { paths, base, landed, unconfined, warn, onProgress: step, kept: call.session?.copy });
  });
}
