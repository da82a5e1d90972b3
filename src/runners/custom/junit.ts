import fs from 'node:fs';
import { type XmlElement, visitXml } from '../../coverage/formats/xml.ts';
import type { ReportedError, RunEvent } from '../run-event.ts';

/** Some tools write `<failure>` for these too. */
const NOT_A_CHECK = /\b(SEGFAULT|SIG[A-Z]{3,4}|Segmentation fault|C\+\+ exception)\b/i;
const SOUNDS_LIKE_A_CHECK = /assert|expect|\bwant|\bFAIL/i;
const VALUES = [
  /expected:? ?<(?<expected>.*)> but was:? ?<(?<actual>.*)>/,
  /\bexpected:? (?<expected>.+?)[,;]? (?:but )?(?:got|was|actual):? (?<actual>.+)/i,
  /^(?<actual>.+) (?:did not equal|was not equal to) (?<expected>.+)/m,
];

/** Throws UnreadableReport. */
export function readJunit(file: string): RunEvent[] {
  const events: RunEvent[] = [];
  let verdict: XmlElement | undefined;
  let printed = '';
  visitXml([fs.readFileSync(file)], (element) => {
    if (element.parent?.name === 'testcase' && /^(failure|error|skipped)$/.test(element.name)) verdict ??= element;
    if (element.parent?.name === 'testcase' && element.name.startsWith('system-')) printed += `${element.text}\n`;
    if (element.name !== 'testcase') return;
    const { name = '', classname, file = '', line, status: state = '' } = element.attributes;
    const isSkipped = verdict ? verdict.name === 'skipped' : /^(notrun|disabled|skipped)$/.test(state);
    const error = verdict && !isSkipped ? errorOf(verdict, printed) : undefined;
    const status = isSkipped ? 'skipped' : error ? 'failed' : 'passed';
    events.push({
      kind: 'test',
      file,
      line: Number(line) || undefined,
      name,
      suite: classname ? [classname] : [],
      status,
      error,
    });
    [verdict, printed] = [undefined, ''];
  });
  return events;
}

function errorOf(
  { name, attributes: { type, message: summary = '' }, text }: XmlElement,
  printed: string,
): ReportedError {
  // CTest knows only how a program ended, so a crash differs from a failed check in nothing but what it printed.
  const isBare = text === '' && /^(Failed|\w+ aborted)?$/.test(summary);
  const message = isBare ? printed.trim() || summary || 'failed' : joined(summary, text);
  const isCheck = !isException(type) && !NOT_A_CHECK.test(message) && (!isBare || SOUNDS_LIKE_A_CHECK.test(printed));
  const assertion = name === 'failure' && isCheck;
  return {
    type: type || undefined,
    message,
    frames: [...message.matchAll(/([^\s:()"']+\.\w+):(\d+)/g)].map(([, file = '', line]) => ({
      file,
      line: Number(line),
    })),
    assertion,
    timedOut: /^time(d )?out/i.test(summary),
    ...(assertion ? VALUES.map((each) => each.exec(message)?.groups).find(Boolean) : { fromSource: true }),
  };
}

/** Some tools repeat the summary in the text. */
function joined(summary: string, text: string): string {
  return text.includes(summary) ? text : `${summary}\n${text}`;
}

function isException(type = ''): boolean {
  return /(Exception|Error)$/.test(type) && !/Assert|TestFailed|Expectation|Comparison/.test(type);
}
