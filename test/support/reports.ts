import { readReports } from '../../src/coverage/read-reports.ts';
import { Sandbox } from './sandbox.ts';

/** Reads `reports` in a folder whose tracked files are `tracked`: a list of paths, or paths with their text. */
export async function readIn(reports, tracked, sandbox = new Sandbox()) {
  const files = Array.isArray(tracked) ? Object.fromEntries(tracked.map((file) => [file, ''])) : tracked;
  sandbox.write({ ...files, ...reports });
  const read = await readReports(sandbox.root, Object.keys(reports), Object.keys(files).sort());
  return { files: Object.fromEntries(read.files), reports: read.reports, error: read.reports[0]?.error };
}

export function lcovRecord(file, ...lines) {
  return `SF:${file}\n${lines.map((line) => `${line}\n`).join('')}end_of_record\n`;
}
