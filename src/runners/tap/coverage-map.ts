// A project's coverage map names, for each test file, the sources that it counts for.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import picomatch from 'picomatch';
import { HealError } from '../../system/errors.ts';
import { namesInFolder, readJson, readTextOrEmpty } from '../../system/files.ts';
import type { V8Dump } from '../javascript/v8-dump.ts';
import { endOfOutput } from '../output.ts';
import type { Job } from '../runner.ts';

type Mapped = string | string[] | null;

const INQUIRY = `const [map, file] = process.argv.slice(1), fs = require('fs');
import(map).then((exports) => {
  const tests = JSON.parse(fs.readFileSync(file, 'utf8'));
  fs.writeFileSync(file, JSON.stringify(tests.map((test) => exports.default(test))));
});`;

/** Moves the dumps out of each test file's folder (see tap-preload.entry.ts), with only what the map gives that file. */
export async function applyCoverageMap(job: Job, map: string, dumps: string, tests: string[]): Promise<void> {
  const mapped = await inquire(job, map, tests);
  const byPath = new Map(tests.map((test, at) => [path.resolve(job.cwd, test), mapped[at] ?? null]));
  const entries = namesInFolder(dumps);
  // These are of tap itself, and of the scripts that it runs before and after.
  for (const name of entries.filter((each) => each.endsWith('.json'))) fs.rmSync(path.join(dumps, name));
  for (const entry of entries.filter((name) => !name.endsWith('.json'))) {
    const folder = path.join(dumps, entry);
    const args = readTextOrEmpty(folder, 'arguments').split('\0');
    const test = args.map((arg) => path.resolve(job.cwd, arg)).find((arg) => byPath.has(arg)) ?? '';
    const counts = matcherOf(job, byPath.get(test) ?? null);
    for (const name of fs.readdirSync(folder).filter((each) => each.endsWith('.json'))) {
      const dump = narrowed(readJson<V8Dump>(path.join(folder, name)), counts);
      fs.writeFileSync(path.join(dumps, `${entry}-${name}`), JSON.stringify(dump));
    }
    fs.rmSync(folder, { recursive: true });
  }
}

async function inquire(job: Job, map: string, tests: string[]): Promise<Mapped[]> {
  const file = path.join(job.workFolder, 'coverage-map.json');
  fs.writeFileSync(file, JSON.stringify(tests));
  const result = await job.exec(process.execPath, [
    '-e',
    INQUIRY,
    pathToFileURL(path.resolve(job.cwd, map)).href,
    file,
  ]);
  if (result.exitCode === 0) return JSON.parse(fs.readFileSync(file, 'utf8')) as Mapped[];
  throw new HealError(
    'coverage_map_failed',
    `tap's coverage map, ${map}, does not run.\n${endOfOutput(result)}`,
    'Fix it, or take `coverage-map` out of the settings of tap.',
  );
}

function matcherOf({ cwd }: Job, mapped: Mapped): (url: string) => boolean {
  const globs = [mapped ?? []].flat().filter(Boolean);
  const matches = picomatch(globs.map((glob) => path.posix.relative(cwd, path.resolve(cwd, glob))));
  return (url) => url.startsWith('file:///') && matches(path.relative(cwd, fileURLToPath(url)));
}

function narrowed(dump: Partial<V8Dump>, counts: (url: string) => boolean): V8Dump {
  const { result = [], 'source-map-cache': maps = {} } = dump;
  const kept = result.filter(({ url }) => counts(url) || maps[url]?.data?.sources.some(counts));
  const urls = new Set(kept.map(({ url }) => url));
  return {
    result: kept,
    'source-map-cache': Object.fromEntries(Object.entries(maps).filter(([url]) => urls.has(url))),
  };
}
