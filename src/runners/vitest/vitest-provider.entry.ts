// The coverage provider for a project that has none. Each worker writes V8's counts as NODE_V8_COVERAGE would.
import fs from 'node:fs';
import { type Debugger, type Profiler, Session } from 'node:inspector';
import path from 'node:path';
import { threadId } from 'node:worker_threads';
import type { SourceMap, V8Dump } from '../javascript/v8-dump.ts';

interface Vitest {
  config: { coverage: { reportsDirectory: string } };
}

interface InWorker {
  __vitest_worker__?: { config: { inspector?: { openInMainProcess?: boolean } } };
}

/** What vitest puts on the first line of a module, unknown to the source map. */
const WRAPPER = /^'use strict';async \([^)]*\)=>\{\{/;
const INLINE_MAP = /^data:application\/json;(?:charset=[\w-]+;)?base64,/;

// Tests replace these.
const { mkdirSync, writeFileSync } = fs;
const { parse, stringify } = JSON;
const dumps = process.env.NODE_V8_COVERAGE ?? '';
const name = `worker-${process.pid}-${threadId}-${process.hrtime.bigint()}`;
let session: Session | undefined;
let taken = 0;
const mapUrls = new Map<string, string | undefined>();

/** A session with its own thread answers at once. */
function ask<Answer>(method: string, parameters: object = {}): Answer {
  let answer: unknown;
  session?.post(method, parameters, (_, result) => (answer = result));
  return answer as Answer;
}

function startCoverage(): void {
  // vitest 5 puts source maps into the code only for a debugger.
  const inspector = (globalThis as InWorker).__vitest_worker__?.config.inspector;
  if (inspector) inspector.openInMainProcess = true;
  if (session) return;
  session = new Session();
  session.connect();
  ask('Profiler.enable');
  ask('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
}

/** The debugger tells of every script so far. It stays on, as turning it off would drop V8's counters. */
function watchScripts(): void {
  session?.on('Debugger.scriptParsed', ({ params }) => mapUrls.set(params.scriptId, params.sourceMapURL));
  ask('Debugger.enable');
  ask('Debugger.setSkipAllPauses', { skip: true });
}

function takeCoverage(): object {
  const result = ask<Profiler.TakePreciseCoverageReturnType>('Profiler.takePreciseCoverage').result.filter(
    ({ url }) => url.startsWith('file:') && !url.includes('/node_modules/'),
  );
  if (mapUrls.size === 0) watchScripts();
  mkdirSync(dumps, { recursive: true });
  // A file that was loaded twice may have been compiled in two ways, and a dump has one map for each file.
  const parts: V8Dump[] = [];
  const loads = new Map<string, number>();
  for (const script of result) {
    const at = loads.get(script.url) ?? 0;
    loads.set(script.url, at + 1);
    add((parts[at] ??= { result: [], 'source-map-cache': {} }), script, mapUrls.get(script.scriptId) ?? '');
  }
  for (const part of parts) writeFileSync(path.join(dumps, `${name}-${taken++}.json`), stringify(part));
  return {};
}

function add(dump: V8Dump, script: Profiler.ScriptCoverage, mapUrl: string): void {
  dump.result.push(script);
  if (!INLINE_MAP.test(mapUrl)) return;
  const { scriptSource } = ask<Debugger.GetScriptSourceReturnType>('Debugger.getScriptSource', {
    scriptId: script.scriptId,
  });
  const shift = WRAPPER.exec(scriptSource)?.[0].length ?? 0;
  for (const range of script.functions.flatMap(({ ranges }) => ranges)) {
    range.startOffset -= shift;
    range.endOffset -= shift;
  }
  const map = parse(Buffer.from(mapUrl.replace(INLINE_MAP, ''), 'base64').toString()) as SourceMap;
  // Vite names a file's only source from the project's root, from its folder or not at all.
  const isOwn = map.sources.length === 1 && path.extname(map.sources[0] ?? '') === path.extname(script.url);
  const lines = scriptSource.slice(shift).split('\n');
  dump['source-map-cache'][script.url] = {
    lineLengths: lines.map(({ length }) => length),
    data: isOwn ? { ...map, sourceRoot: undefined, sources: [script.url] } : map,
  };
}

function getProvider(): object {
  let vitest: Vitest;
  const nothing = (): void => undefined;
  return {
    name: 'heal',
    initialize: (given: Vitest) => void (vitest = given),
    resolveOptions: () => vitest.config.coverage,
    clean: nothing,
    onAfterSuiteRun: nothing,
    generateCoverage: nothing,
    /** An empty report says that the run was measured to its end. */
    reportCoverage(): void {
      const { reportsDirectory } = vitest.config.coverage;
      mkdirSync(reportsDirectory, { recursive: true });
      writeFileSync(path.join(reportsDirectory, 'coverage-final.json'), '{}');
    },
  };
}

export default { startCoverage, takeCoverage, getProvider };
