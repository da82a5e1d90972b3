import { insertion } from '../mutations/changes.ts';
import type { SetUpTrace } from '../mutations/rules.ts';

/** A function in a hot loop is not asked for its stack for ever. */
const SAMPLES = 2000;

export const trace: SetUpTrace = {
  // Node has it from 20.16.
  isAvailable: 'getBuiltinModule' in process,
  // It keeps every line's number, and as a text it passes any type check.
  instrument(body, log, id) {
    const note = `globalThis.eval(${JSON.stringify(noteOf(log, id))})`;
    if (body.type === 'statement_block') return [insertion(body.startIndex + 1, `${note};`)];
    return [insertion(body.startIndex, `(${note}, `), insertion(body.endIndex, ')')];
  },
  stacks: {
    frame: /(?:file:\/\/)?(\/[^()\n]*?)(?:\?[^:\n]*)?:(\d+):\d+\)?$/gm,
    dependency: /node_modules\//,
    runnerHook: /_callCircusHook|runGlobalHook|callSuiteHook|\bTestHook\.|\bHook\.|global[-_.]?(setup|teardown)/i,
    declaresTest: /^(it|test|specify|fit)\b(?!\.(describe|before|after|extend|use))|\.test$/,
  },
};

function noteOf(log: string, id: number): string {
  return `try { (() => {
    const seen = ((globalThis.__healCalls ??= [])[${id}] ??= { count: 0, stacks: new Set() });
    if (seen.count++ > ${SAMPLES}) return;
    const limit = Error.stackTraceLimit;
    Error.stackTraceLimit = 60;
    const { stack } = new Error();
    Error.stackTraceLimit = limit;
    if (seen.stacks.has(stack)) return;
    seen.stacks.add(stack);
    const fs = process.getBuiltinModule('fs');
    const file = fs.openSync(${JSON.stringify(log)}, 'a');
    fs.writeSync(file, JSON.stringify([${id}, String(stack)]) + '\\n');
    fs.closeSync(file);
  })() } catch {}`.replace(/\n\s*/g, ' ');
}
