import { HealError } from '../system/errors.ts';
import { readTextIn } from '../system/files.ts';
import { openGate } from '../verify/gate/open.ts';
import type { GateDocument } from '../verify/gate/verdict.ts';
import { type ApiCall, repoPathOf, runInProject } from './call.ts';

export function gate(given: ApiCall, { files }: { files: string[] }): Promise<GateDocument> {
  return runInProject(given, async (call, project) => {
    const paths = new Set(files.map((file) => repoPathOf(call, project, file)));
    const judge = await openGate(project);
    const document: GateDocument = { version: 1, files: [] };
    for (const file of paths) document.files.push(await judge(file, textOf(project.repository.root, file)));
    return document;
  });
}

function textOf(root: string, file: string): string {
  const text = readTextIn(root, file);
  if (text !== undefined) return text;
  throw new HealError(
    'not_a_file',
    `${file || '.'} is not a file.`,
    'Name test files, or run `heal audit` on a folder.',
  );
}
