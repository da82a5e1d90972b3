import { assess } from '../../findings/assess.ts';
import type { Finding } from '../../findings/finding.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import { isWithin } from '../../system/paths.ts';
import type { Scope } from '../../targets/scope.ts';
import type { DrainContext } from '../context.ts';

/** The `skip_ratio` findings that the user named, and the others of the scope that are in the queue. */
export function skipFindings(
  { project, request }: DrainContext,
  snapshot: Snapshot,
  scopes: Scope[],
): Record<'named' | 'queued', Finding[]> {
  const findings = assess(project, snapshot).filter(({ metric }) => metric === 'skip_ratio');
  // Whoever names a source that holds its own tests means its functions.
  const isNamed = ({ id, is_test_file, location }: Finding): boolean =>
    request.scopes.some((typed) => typed.endsWith(id)) ||
    (is_test_file && scopes.some(({ path }) => path === location.file));
  const isQueued = ({ drain_tier, location }: Finding): boolean =>
    (drain_tier === 'must' || drain_tier === 'should') &&
    !request.changed &&
    request.base === undefined &&
    scopes.some(({ path, symbols }) => isWithin(path, location.file) && !symbols);
  return { named: findings.filter(isNamed), queued: findings.filter((each) => !isNamed(each) && isQueued(each)) };
}
