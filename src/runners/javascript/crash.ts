import type { RunEvent } from '../run-event.ts';

/** Node's own report of an error that nothing caught. */
export function crashIn(file: string, stderr: string): RunEvent {
  const message = stderr.replace(/^\s+at .*(node:|node_modules).*\n|^Node\.js v.*/gm, '');
  const type = /^(?:.*: )??(\w*Error)\b/m.exec(stderr.replace(/^.*\n.*\n *\^+ *\n/m, ''))?.[1];
  return { kind: 'load_error', file, error: { type, message, stack: stderr } };
}
