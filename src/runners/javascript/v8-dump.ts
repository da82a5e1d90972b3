// What NODE_V8_COVERAGE wrote: ranges of each script as it ran, and the source maps that lead back from it.
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type RangeCov as Range, type ScriptCov, mergeScriptCovs } from '@bcoe/v8-coverage';
import {
  AnyMap,
  type EncodedSourceMap,
  LEAST_UPPER_BOUND,
  type TraceMap,
  generatedPositionFor,
} from '@jridgewell/trace-mapping';
import { unlessThrown } from '../../system/errors.ts';
import { namesInFolder, readJson, readTextIfPresent } from '../../system/files.ts';

/** How often the code at an offset of the file's text ran. Undefined where a build left nothing of that line. */
export type CountAt = (offset: number) => number | undefined;

export type SourceMap = EncodedSourceMap & { sources: string[] };

interface KeptMap {
  lineLengths: number[];
  data: SourceMap | null;
}

export interface V8Dump {
  result: ScriptCov[];
  'source-map-cache': Record<string, KeptMap>;
}

/** A source file in one script, with the counts of every process that ran that script. */
export interface Load {
  /** Absolute, like `script`. */
  file: string;
  script: string;
  /** Undefined when the script was not made from this text, or left no map, so that its offsets mean nothing. */
  counterFor(text: string): CountAt | undefined;
}

interface Script {
  counts: ScriptCov[];
  length: number;
  kept: KeptMap | undefined;
}

/** Sums are taken as the dumps are read, so that thousands of processes need no more memory than a few. */
const SUMMED_AT = 32;

/** `onDisk` says where a file that the processes saw can be read. */
export function loadsIn(folder: string, onDisk: (file: string) => string): Load[] {
  const scripts = new Map<string, Script>();
  for (const name of namesInFolder(folder)) {
    const { result = [], 'source-map-cache': maps = {} } = readJson<V8Dump>(path.join(folder, name));
    for (const counts of result.filter(({ url }) => url.startsWith('file:///') && !url.includes('/node_modules/'))) {
      addScript(scripts, counts, maps[counts.url]);
    }
  }
  return [...scripts.values()].flatMap((script) => loadsOf(script, onDisk));
}

function addScript(scripts: Map<string, Script>, counts: ScriptCov, cached: KeptMap | undefined): void {
  const kept = cached?.data ? cached : undefined;
  const length = counts.functions[0]?.ranges[0]?.endOffset ?? 0;
  // Two loaders make two scripts of one file.
  const key = `${counts.url} ${kept?.lineLengths.join() ?? length}`;
  const script = scripts.get(key) ?? { counts: [], length, kept };
  scripts.set(key, script);
  if (script.counts.push(counts) === SUMMED_AT) script.counts = [sumOf(script.counts)];
}

function sumOf(counts: ScriptCov[]): ScriptCov {
  return mergeScriptCovs(counts) as ScriptCov;
}

function loadsOf({ counts, length, kept }: Script, onDisk: (file: string) => string): Load[] {
  const { url, functions } = sumOf(counts);
  const script = fileURLToPath(url);
  const countAt = counterOf(functions.flatMap(({ ranges }) => ranges));
  // A byte order mark may stay, and Node adds a comment after it strips types.
  const additions = ['', ' ', ...[url, script].map((name) => `\n\n//# sourceURL=${name}`)];
  const fits = (text: string): boolean => additions.some((added) => text.length + added.length === length);
  const { data, lineLengths = [] } = kept ?? mapBeside(onDisk(script), fits) ?? {};
  const map = data && traceOf(data, url);
  const itself: Load = { file: script, script, counterFor: (text) => (fits(text) ? countAt : undefined) };
  if (!map) return [itself];
  const generatedStarts = lineStarts(lineLengths);
  return map.resolvedSources.flatMap((source, at): Load[] => {
    if (!source.startsWith('file:///')) return [];
    const file = fileURLToPath(source);
    // A loader compiles the text of today, but a build may be older.
    const built = file === script ? undefined : map.sourcesContent?.[at];
    const counterFor = (text: string): CountAt | undefined =>
      built && plain(built) !== plain(text) ? undefined : throughMap(countAt, { map, source, generatedStarts }, text);
    return [{ file, script, counterFor }];
  });
}

function plain(text: string): string {
  return text.replaceAll('\r', '').trim();
}

/** A build with hidden source maps names none in its output, so Node has not read it. */
function mapBeside(script: string, fits: (text: string) => boolean): KeptMap | undefined {
  const data = readJson<SourceMap>(`${script}.map`) as SourceMap;
  const text = data.version && readTextIfPresent(script);
  return text && fits(text) ? { data, lineLengths: text.split('\n').map((line) => line.length) } : undefined;
}

function traceOf(data: SourceMap, url: string): TraceMap | undefined {
  return unlessThrown(() => {
    const map = new AnyMap(data, url);
    // A source may be named by its path.
    map.resolvedSources = map.resolvedSources.map((name) => (path.isAbsolute(name) ? pathToFileURL(name).href : name));
    return map;
  });
}

/** Ranges nest, and the innermost one decides. */
function counterOf(ranges: Range[]): CountAt {
  const sorted = ranges.toSorted((a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset);
  const starts = sorted.map(({ startOffset }) => startOffset);
  return (offset) => {
    let at = lastAtMost(starts, offset);
    while (at >= 0 && (sorted[at]?.endOffset ?? 0) <= offset) at--;
    return sorted[at]?.count ?? 0;
  };
}

interface Mapping {
  map: TraceMap;
  source: string;
  generatedStarts: number[];
}

function throughMap(countAt: CountAt, { map, source, generatedStarts }: Mapping, text: string): CountAt {
  const originalStarts = lineStarts(text.split('\n').map((line) => line.length));
  return (offset) => {
    const row = lastAtMost(originalStarts, offset);
    const wanted = { source, line: row + 1, column: offset - (originalStarts[row] ?? 0) };
    const after = generatedPositionFor(map, { ...wanted, bias: LEAST_UPPER_BOUND });
    const { line, column } = after.line === null ? generatedPositionFor(map, wanted) : after;
    return line === null ? undefined : countAt((generatedStarts[line - 1] ?? 0) + column);
  };
}

export function lineStarts(lengths: number[]): number[] {
  let next = 0;
  return lengths.map((length) => (next += length + 1) - length - 1);
}

/** The last index of an ascending list whose value is at most `value`, or -1. */
export function lastAtMost(values: number[], value: number): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((values[middle] ?? 0) <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
