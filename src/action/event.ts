import fs from 'node:fs';

/** What the action reads of the event that started the workflow. */
export interface WorkflowEvent {
  name: string;
  pull_request?: { base: { sha: string }; head: { sha: string } };
  merge_group?: { base_sha: string };
  repository?: { default_branch?: string };
  /** Of a push. */
  ref?: string;
  before?: string;
}

export function readEvent(): WorkflowEvent {
  const { GITHUB_EVENT_NAME: name = '', GITHUB_EVENT_PATH: file } = process.env;
  return { ...(file ? (JSON.parse(fs.readFileSync(file, 'utf8')) as object) : {}), name };
}
