// One file that NODE_V8_COVERAGE wrote: ranges of each script as it ran, and the source maps that lead back from it.
import { fileURLToPath } from 'node:url';
import { LEAST_UPPER_BOUND, type SourceMapInput, TraceMap, generatedPositionFor } from '@jridgewell/trace-mapping';
import type { CountAt } from './probes.ts';

interface Range {
  startOffset: number;
  endOffset: number;
  count: number;
}

export interface V8Dump {
  result: { url: string; functions: { ranges: Range[] }[] }[];
  'source-map-cache': Record<string, { lineLengths: number[]; data: (SourceMapInput & { sources: string[] }) | null }>;
}

/** One time that a process loaded a source file. */
export interface Load {
  /** Absolute. */
  file: string;
  /** Undefined when the script was compiled from the text and left no map, so that its offsets mean nothing. */
  counterFor(text: string): CountAt | undefined;
}

export function loadsIn({ result = [], 'source-map-cache': maps = {} }: Partial<V8Dump>): Load[] {
  return result.flatMap(({ url, functions }): Load[] => {
    if (!url.startsWith('file:///') || url.includes('/node_modules/')) return [];
    const ranges = functions.flatMap((each) => each.ranges);
    const { data, lineLengths = [] } = maps[url] ?? {};
    if (!data) {
      // A byte order mark may stay, and Node adds a comment after it strips types.
      const additions = ['', ' ', ...[url, fileURLToPath(url)].map((name) => `\n\n//# sourceURL=${name}`)];
      const fits = (text: string): boolean =>
        additions.some(({ length }) => text.length + length === ranges[0]?.endOffset);
      return [{ file: fileURLToPath(url), counterFor: (text) => (fits(text) ? counterOf(ranges) : undefined) }];
    }
    const map = new TraceMap(data);
    return data.sources
      .filter((source) => source.startsWith('file:///'))
      .map((source) => ({
        file: fileURLToPath(source),
        counterFor: (text) => throughMap(counterOf(ranges), { map, source, lineLengths }, text),
      }));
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
  lineLengths: number[];
}

function throughMap(countAt: CountAt, { map, source, lineLengths }: Mapping, text: string): CountAt {
  const originalStarts = lineStarts(text.split('\n').map((line) => line.length));
  const generatedStarts = lineStarts(lineLengths);
  return (offset) => {
    const row = lastAtMost(originalStarts, offset);
    const wanted = { source, line: row + 1, column: offset - (originalStarts[row] ?? 0) };
    const after = generatedPositionFor(map, { ...wanted, bias: LEAST_UPPER_BOUND });
    const { line, column } = after.line === null ? generatedPositionFor(map, wanted) : after;
    return line === null ? 0 : countAt((generatedStarts[line - 1] ?? 0) + column);
  };
}

function lineStarts(lengths: number[]): number[] {
  let next = 0;
  return lengths.map((length) => (next += length + 1) - length - 1);
}

/** The last index of an ascending list whose value is at most `value`, or -1. */
function lastAtMost(values: number[], value: number): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((values[middle] ?? 0) <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
