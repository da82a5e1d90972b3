// Shows by a run which of a file's functions the suite calls outside its tests: while modules load, in hooks, in
// fixtures and in a global set-up. Each function notes who called it, and then does what it always did.
import fs from 'node:fs';
import path from 'node:path';
import { calleeOf } from '../../languages/mutations/changes.ts';
import type { StackRules } from '../../languages/mutations/rules.ts';
import type { SyntaxNode } from '../../languages/parse.ts';
import { memoize } from '../../system/collections.ts';
import { readTextIfPresent, readTextIn } from '../../system/files.ts';
import { toRepoPath } from '../../system/paths.ts';
import { applyMutant } from '../mutants/mutants.ts';
import { type Source, nodesIn, readSource } from '../mutants/source.ts';
import type { Bench } from './bench.ts';
import { SUITE_LIMIT_MS } from './group.ts';

/** The functions that ran in set-up. Where the run cannot tell, that is all of them. */
export async function functionsInSetUp(bench: Bench, file: string, source: Source): Promise<SyntaxNode[]> {
  const functions = nodesIn(source.root, source.functionTypes);
  const { trace } = source.rules;
  if (functions.length === 0 || !trace) return [];
  if (!trace.isAvailable) return functions;
  const log = path.join(fs.mkdtempSync(path.join(bench.scratch.cache, 'trace-')), 'calls');
  const patches = functions.flatMap((node, id) => {
    const body = node.childForFieldName('body');
    return body ? trace.instrument(body, log, id) : [];
  });
  const text = patches.sort((a, b) => a.start - b.start).reduceRight(applyMutant, source.root.tree.text);
  const run = await bench.run({ file, text }, { timeoutMs: SUITE_LIMIT_MS }, 'fresh');
  const lines = (readTextIfPresent(log) ?? '').split('\n').slice(0, -1);
  if (run.outcome === 'timed_out' || run.outcome === 'no_results') return functions;
  if (lines.length === 0) return run.loadErrors.length > 0 ? functions : [];
  const found = new Set<number>();
  const isSetUp = trace.stacks && stackReader(bench, trace.stacks, file);
  for (const [id, stack] of [...new Set(lines)].map((line) => JSON.parse(line) as [number, string | boolean])) {
    if (!found.has(id) && (typeof stack === 'boolean' ? stack : await isSetUp?.(stack))) found.add(id);
  }
  return functions.filter((_, id) => found.has(id));
}

/** Tells whether a stack is that of the set-up, by reading it against the repository's own files. */
function stackReader(bench: Bench, rules: StackRules, traced: string): (stack: string) => Promise<boolean> {
  const sourceOf = memoize(async (file: string) => {
    const text = file === traced ? bench.textOf(file) : readTextIn(bench.scratch.root, file);
    return text === undefined ? undefined : readSource(file, text);
  });

  async function roleOf(file: string, line: number): Promise<'loading' | 'test' | 'test code' | 'other'> {
    const source = await sourceOf(file);
    if (!source) return 'other';
    const around = (types: readonly string[]): SyntaxNode[] =>
      nodesIn(source.root, types).filter((node) => node.line <= line && line <= node.endLine);
    if (around(source.functionTypes).length === 0) return 'loading';
    if (!bench.suite.isTest(file)) return 'other';
    return around(source.rules.calls).some((call) => rules.declaresTest.test(calleeOf(call))) ? 'test' : 'test code';
  }

  return async (stack) => {
    if (rules.runnerHook.test(stack)) return true;
    const roles = new Set<string>();
    for (const [, place = '', line] of stack.matchAll(rules.frame)) {
      const file = toRepoPath(bench.scratch.sandbox.mount, place.replaceAll('%20', ' '));
      if (file && !rules.dependency.test(file)) roles.add(await roleOf(file, Number(line)));
    }
    return roles.has('loading') || (roles.has('test code') && !roles.has('test'));
  };
}
