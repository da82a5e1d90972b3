import type { RunEvent } from '../run-event.ts';
import type { JobResult } from '../runner.ts';

/** Before the error, Node shows the line that threw it, with its place and a caret. */
const THROWING_LINE = /^(.+:\d+)\n.*\n[ \t]*\^*[ \t]*\n\s*(?=\S*(?:Error|Exception)\b)/m;

/** Node's own report of an error that nothing caught. The message opens with the error, as one line may be all that is shown. */
export function crashIn(file: string, stderr: string): RunEvent {
  const text = stderr.replace(/^\s+at .*(node:|node_modules).*\n|^Node\.js v.*/gm, '');
  const frame = THROWING_LINE.exec(text);
  const start = frame ? frame.index + frame[0].length : Math.max(0, text.search(/^(?:.*: )??\w*Error\b/m));
  const isForeign = /^node:|node_modules/.test(frame?.[1] ?? '');
  const before = text.slice(0, isForeign ? frame?.index : start);
  const message = `${text.slice(start).trim()}\n\n${before}`.trim();
  const type = /^(?:.*: )??(\w*Error)\b/m.exec(message)?.[1];
  return { kind: 'load_error', file, error: { type, message, stack: stderr } };
}

/** A runner that reported nothing stopped at its configuration or a helper, and only its output tells why. */
export function withCrash(result: JobResult): JobResult {
  const { events, process } = result;
  const isExplained = events.length > 0 || process.timedOut || process.stderr.trim() === '';
  return isExplained ? result : { ...result, events: [crashIn('', process.stderr)] };
}
