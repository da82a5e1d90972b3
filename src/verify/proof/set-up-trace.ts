// Shows by a run which of a file's functions the suite calls outside its tests: while modules load, in hooks, in
// fixtures and in a global set-up. Each function notes who called it, and then does what it always did.
import fs from 'node:fs';
import path from 'node:path';
import { calleeOf } from '../../languages/mutations/changes.ts';
import type { Patch } from '../../languages/mutations/rules.ts';
import type { SyntaxNode } from '../../languages/parse.ts';
import { readTextIfPresent } from '../../system/files.ts';
import { toRepoPath } from '../../system/paths.ts';
import { JAVASCRIPT_FILES } from '../../runners/javascript/manifest.ts';
import { applyMutant } from '../mutants/mutants.ts';
import { type Source, nodesIn, readSource } from '../mutants/source.ts';
import type { Bench } from './bench.ts';
import { SUITE_LIMIT_MS } from './group.ts';

/** A function in a hot loop is not asked for its stack for ever. */
const SAMPLES = 2000;
const RUNNER_HOOK = /_callCircusHook|runGlobalHook|callSuiteHook|\bTestHook\.|\bHook\.|global[-_.]?(setup|teardown)/i;
const DECLARES_TEST = /^(it|test|specify|fit)\b(?!\.(describe|before|after|extend|use))|\.test$/;

/** The functions that ran in set-up. Where the run cannot tell, that is all of them. */
export async function functionsInSetUp(bench: Bench, file: string, source: Source): Promise<SyntaxNode[]> {
  const functions = nodesIn(source.root, source.functionTypes);
  const isPython = file.endsWith('.py');
  if (functions.length === 0 || !(isPython || JAVASCRIPT_FILES.test(file))) return [];
  // The notes need it, and Node has it from 20.16.
  if (!isPython && !('getBuiltinModule' in process)) return functions;
  const log = path.join(fs.mkdtempSync(path.join(bench.scratch.cache, 'trace-')), 'calls');
  const patches = functions.flatMap((node, id) => {
    const body = node.childForFieldName('body');
    if (!body) return [];
    return isPython ? inPython(source, body, pythonNote(log, id)) : inJavaScript(body, javaScriptNote(log, id));
  });
  const text = patches.sort((a, b) => a.start - b.start).reduceRight(applyMutant, source.root.tree.text);
  const run = await bench.run({ file, text }, { timeoutMs: SUITE_LIMIT_MS }, 'fresh');
  const lines = (readTextIfPresent(log) ?? '').split('\n').slice(0, -1);
  if (run.outcome === 'timed_out' || run.outcome === 'no_results') return functions;
  if (lines.length === 0) return run.loadErrors.length > 0 ? functions : [];
  const found = new Set<number>();
  const callers = new Callers(bench);
  for (const [id, stack] of [...new Set(lines)].map((line) => JSON.parse(line) as [number, string | boolean])) {
    if (!found.has(id) && (typeof stack === 'boolean' ? stack : await callers.isSetUp(stack, file))) found.add(id);
  }
  return functions.filter((_, id) => found.has(id));
}

/** It keeps every line's number, and as a text it passes any type check. */
function inJavaScript(body: SyntaxNode, code: string): Patch[] {
  const note = `globalThis.eval(${JSON.stringify(code)})`;
  const at = (start: number, replacement: string): Patch => ({ start, end: start, replacement });
  if (body.type === 'statement_block') return [at(body.startIndex + 1, `${note};`)];
  return [at(body.startIndex, `(${note}, `), at(body.endIndex, ')')];
}

function javaScriptNote(log: string, id: number): string {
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

/** The note goes where the canary would. */
function inPython({ rules }: Source, body: SyntaxNode, code: string): Patch[] {
  const note = `__import__("builtins").exec(${JSON.stringify(code)}, {})`;
  const { start, replacement } = rules.canary(body);
  if (body.type === 'block')
    return [{ start, end: start, replacement: note + (/(\n\s*|; )$/.exec(replacement)?.[0] ?? '') }];
  return [
    { start: body.startIndex, end: body.startIndex, replacement: `(${note} or (` },
    { start: body.endIndex, end: body.endIndex, replacement: '))' },
  ];
}

function pythonNote(log: string, id: number): string {
  return `import os, sys
frame, outside = sys._getframe(), not (os.environ.get("PYTEST_CURRENT_TEST", "").endswith("(call)") or "HEAL_IN_TEST" in os.environ)
while frame and not outside:
    outside = frame.f_code.co_name in ("setUp", "tearDown", "asyncSetUp", "asyncTearDown", "_pre_setup", "_post_teardown", "call_fixture_func", "_call_with_frames_removed")
    frame = frame.f_back
seen = sys.__dict__.setdefault("_heal_calls", set())
if (${id}, outside) not in seen:
    seen.add((${id}, outside))
    file = os.open(${JSON.stringify(log)}, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    os.write(file, b"[${id}, true]\\n" if outside else b"[${id}, false]\\n")
    os.close(file)`;
}

/** Reads JavaScript stacks against the repository's own files. */
class Callers {
  private readonly bench: Bench;
  private readonly sources = new Map<string, Source | undefined>();

  constructor(bench: Bench) {
    this.bench = bench;
  }

  async isSetUp(stack: string, traced: string): Promise<boolean> {
    if (RUNNER_HOOK.test(stack)) return true;
    const roles = new Set<string>();
    for (const [, place = '', line] of stack.matchAll(/(?:file:\/\/)?(\/[^()\n]*?)(?:\?[^:\n]*)?:(\d+):\d+\)?$/gm)) {
      const file = toRepoPath(this.bench.scratch.sandbox.mount, place.replaceAll('%20', ' '));
      if (file && !file.includes('node_modules/')) roles.add(await this.roleOf(file, Number(line), file === traced));
    }
    return roles.has('loading') || (roles.has('test code') && !roles.has('test'));
  }

  private async roleOf(
    file: string,
    line: number,
    isTraced: boolean,
  ): Promise<'loading' | 'test' | 'test code' | 'other'> {
    const { bench } = this;
    if (!this.sources.has(file)) {
      const text = isTraced ? bench.textOf(file) : readTextIfPresent(path.join(bench.scratch.root, file));
      this.sources.set(file, text === undefined ? undefined : await readSource(file, text));
    }
    const source = this.sources.get(file);
    if (!source) return 'other';
    const around = (types: readonly string[]): SyntaxNode[] =>
      nodesIn(source.root, types).filter((node) => node.line <= line && line <= node.endLine);
    if (around(source.functionTypes).length === 0) return 'loading';
    if (!bench.suite.isTest(file)) return 'other';
    return around(source.rules.calls).some((call) => DECLARES_TEST.test(calleeOf(call))) ? 'test' : 'test code';
  }
}
