// From what record.cjs dumped about the bundle's chunks, to counts in the sources that they were built from.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { mergeProcessCovs } from '@bcoe/v8-coverage';
import convert from 'ast-v8-to-istanbul';
import { parseAstAsync } from 'vitest/node';

/** Each chunk that ran, with the sum of every process's counts. A killed process may leave half a line. */
export function readDumps(folder) {
  const linesOf = (name) => fs.readFileSync(path.join(folder, name), 'utf8').split('\n').slice(0, -1);
  const dumps = fs.readdirSync(folder).flatMap(linesOf);
  return mergeProcessCovs(dumps.map((line) => JSON.parse(line))).result;
}

/** The wanted sources of a chunk, each with the text that was built and its counts in Istanbul's form. */
export async function countsBySource({ url: chunk, functions }, isWanted) {
  if (!fs.existsSync(`${chunk}.map`)) return [];
  const sourceMap = JSON.parse(fs.readFileSync(`${chunk}.map`, 'utf8'));
  const sources = sourceMap.sources
    .map((source, at) => ({ file: path.resolve(path.dirname(chunk), source), text: sourceMap.sourcesContent[at] }))
    .filter(({ file }) => isWanted(file));
  if (sources.length === 0) return [];
  // A bundled library's hint to ignore its file would take the whole chunk with it.
  const code = fs.readFileSync(chunk, 'utf8').replaceAll('ignore file', 'IGNORE FILE');
  const coverage = { url: pathToFileURL(chunk).href, functions };
  const counts = await convert({ code, sourceMap, coverage, ast: parseAstAsync(code) });
  return sources.map((source) => ({ ...source, counts: counts[source.file] }));
}
