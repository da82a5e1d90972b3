// Surefire's XML reports.
import fs from 'node:fs';
import path from 'node:path';
import { type XmlElement, visitXml } from '../../coverage/formats/xml.ts';
import { UnreadableReport } from '../../coverage/report.ts';
import type { JvmTest } from '../jvm/build-tool.ts';
import { classShownAs } from '../jvm/declarations.ts';
import { partsOf } from '../jvm/events.ts';
import type { Sources } from '../jvm/sources.ts';
import { filesIn } from '../scratch/contents.ts';

/** `flaky…` is an attempt before a pass, and `rerun…` one more failure after the first. */
const VERDICT = /^(failure|error|skipped|flakyFailure|flakyError)$/;

/** Of all the reports below a folder. One that a killed run has left unfinished gives the tests that it has. */
export async function readReports(folder: string, sources: Sources): Promise<JvmTest[]> {
  const tests: JvmTest[] = [];
  for (const file of filesIn(folder, '', Infinity).filter((name) => /(^|\/)TEST-[^/]*\.xml$/.test(name))) {
    try {
      readReport(fs.readFileSync(path.join(folder, file), 'utf8'), tests);
    } catch (error) {
      if (!(error instanceof UnreadableReport)) throw error;
    }
  }
  for (const test of tests)
    test.className = await classShownAs(sources, test.owner, test.className, partsOf(test).method);
  return tests;
}

export function readReport(xml: string, tests: JvmTest[] = []): JvmTest[] {
  let verdict: XmlElement | undefined;
  let attempt: string | undefined;
  visitXml([Buffer.from(wellFormed(xml))], (element) => {
    if (element.name === 'stackTrace' && element.parent?.name.startsWith('flaky')) attempt ??= element.text;
    if (element.parent?.name === 'testcase' && VERDICT.test(element.name)) verdict ??= element;
    if (element.name !== 'testcase') return;
    const owner = element.parent?.attributes.name ?? '';
    const { name = '', classname } = element.attributes;
    tests.push({ owner, className: classname || owner, name, ...outcomeOf(verdict, attempt) });
    [verdict, attempt] = [undefined, undefined];
  });
  return tests;
}

function outcomeOf(
  verdict: XmlElement | undefined,
  attempt?: string,
): Pick<JvmTest, 'status' | 'trace' | 'isAssertion'> {
  if (!verdict) return { status: 'passed' };
  const { name, text, attributes } = verdict;
  if (name === 'skipped') return { status: 'skipped' };
  const trace = attempt || text || [attributes.type, attributes.message].filter(Boolean).join(': ');
  return { status: name.startsWith('flaky') ? 'passed' : 'failed', trace, isAssertion: /failure/i.test(name) };
}

/** Surefire lets some characters of a test's name or output through that XML does not allow. */
function wellFormed(xml: string): string {
  return xml.replace(/[^\P{Cc}\t\n\r]|[\uFFFE\uFFFF]|&#(?:[0-8]|1[124-9]|2\d|3[01]|5[5-7]\d{3}|6553[45]);/gu, '\uFFFD');
}
