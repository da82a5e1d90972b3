import { audit as auditTests } from '../verify/audit/audit.ts';
import type { AuditDocument } from '../verify/audit/document.ts';
import { type ApiCall, repoPathOf, runInProject } from './call.ts';

export function audit(given: ApiCall, { paths = [] }: { paths?: string[] } = {}): Promise<AuditDocument> {
  return runInProject(given, (call, project) => {
    const repoPaths = paths.map((path) => repoPathOf(call, project, path));
    return auditTests(project, repoPaths, call.reporter.step);
  });
}
