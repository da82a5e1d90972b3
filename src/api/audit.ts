import { audit as auditTests } from '../verify/audit/audit.ts';
import type { AuditDocument } from '../verify/audit/document.ts';
import { type ApiCall, projectOf, repoPathOf, runCall } from './call.ts';

export function audit(given: ApiCall, { paths = [] }: { paths?: string[] } = {}): Promise<AuditDocument> {
  return runCall(given, (call) => {
    const project = projectOf(call);
    return auditTests(
      project,
      paths.map((path) => repoPathOf(call, project, path)),
      call.reporter.step,
    );
  });
}
