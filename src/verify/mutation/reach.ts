// Which tests come to each site, read from the log of a run with the switch set to record.
import path from 'node:path';
import { AT_LOAD, IN_FIXTURE, ON_STACK } from '../../languages/mutations/schemata.ts';
import { folderOf } from '../../languages/paths/segments.ts';
import { ROW_ID } from '../../languages/test-names.ts';
import type { TestResult } from '../../runners/result.ts';
import { asMounted, repoPathIn } from '../../runners/tree.ts';
import { groupBy, memoize } from '../../system/collections.ts';
import type { Bench, Variant } from '../proof/bench.ts';
import type { Prior } from './prior.ts';

export interface Reach {
  /** By test file, the names of the tests. Undefined where any may depend on it. */
  files: Map<string, Set<string> | undefined>;
  /** It also ran where no test file can be told, so only the whole suite can say. */
  isOpen: boolean;
  /** It ran outside the tests, as their code loaded. */
  isStatic: boolean;
  /** The test files that ran it as they loaded themselves. */
  loadedIn: Set<string>;
  /** For a constant: statements that give a loaded file the values that it would have been loaded with. */
  replay?: Variant;
}

export const wholeFiles = (files: Iterable<string>): Reach => ({
  files: new Map([...files].map((file) => [file, undefined])),
  isOpen: false,
  isStatic: false,
  loadedIn: new Set(),
});

export const openReach = (): Reach => ({ ...wholeFiles([]), isOpen: true, isStatic: true });

/** Undefined when there is no test in any. */
export function joined(all: (Reach | undefined)[]): Reach | undefined {
  const reach = wholeFiles([]);
  for (const each of all) {
    reach.isOpen ||= each?.isOpen ?? false;
    reach.isStatic ||= each?.isStatic ?? false;
    for (const [file, names] of each?.files ?? []) add(reach, file, names);
    for (const file of each?.loadedIn ?? []) reach.loadedIn.add(file);
  }
  return reach.isOpen || reach.files.size > 0 ? reach : undefined;
}

function add({ files }: Reach, file: string, names: Iterable<string> | undefined): void {
  const known = files.has(file) ? files.get(file) : new Set<string>();
  for (const name of names ?? []) known?.add(name);
  files.set(file, names && known);
}

export class ReachMap {
  /** The source files that said that they were loaded. */
  readonly loaded = new Set<string>();
  readonly bySite = new Map<number, Reach>();
  /** The sites that only failing tests come to, with the file of one. Any other site that was reached has no file. */
  readonly failingAt = new Map<number, string | undefined>();
  private readonly failingFileAt: (place: string) => string | undefined;
  private readonly testsAt: (place: string) => [file: string, name?: string][];

  constructor({ scratch, suite }: Bench, { passing, failed }: Prior) {
    const tests = [...passing.values()].flat();
    const byPath = groupBy(tests, ({ suite, name }) => [...suite, name].join('::'));
    const byFolder = groupBy(passing.keys(), (file) => path.posix.dirname(file));
    const namesIn = memoize(
      (file: string) => new Map(passing.get(file)?.map(({ name }) => [name.replace(/\s/g, ' '), name])),
    );
    this.testsAt = memoize((place: string) => {
      const [where = '', name = ''] = place.split('\t');
      if (where === '') return (byPath.get(name) ?? []).map((test) => [test.file, test.name]);
      if (where.startsWith(ON_STACK)) return testsOnStack(suite, tests, where.slice(ON_STACK.length), name);
      const file = repoPathIn(asMounted(scratch), where);
      // A source with examples in its docs holds tests, but any other file's may load it too.
      if (name === AT_LOAD && !(file && suite.isTest(file))) return [];
      if (file && passing.has(file)) return [[file, name === AT_LOAD ? name : namesIn(file).get(name)]];
      return ((file !== undefined && byFolder.get(file || '.')) || []).map((each) => [each]);
    });
    this.failingFileAt = memoize((place: string) => {
      if (this.testsAt(place).some(([, name]) => name !== undefined)) return undefined;
      const [where = '', name = ''] = place.split('\t');
      const file = where ? repoPathIn(asMounted(scratch), where) : undefined;
      const isAt = (test: TestResult): boolean =>
        name === ''
          ? test.file === file || folderOf(test.file) === file
          : [name, name.split('::').at(-1)].includes(
              where.startsWith(ON_STACK) ? test.name.replace(ROW_ID, '') : test.name,
            );
      return failed.find(isAt)?.file;
    });
  }

  read(lines: Iterable<string>): void {
    for (const line of lines) {
      const [site, place] = fieldsOf(line);
      if (site === 0) {
        this.loaded.add(place);
        continue;
      }
      if (this.failingAt.get(site) || !this.failingAt.has(site)) this.failingAt.set(site, this.failingFileAt(place));
      this.add(site, this.testsAt(place), !place.endsWith(IN_FIXTURE));
    }
  }

  /** The test files that came to a site which only a failing test may have run. */
  suspects(): string[] {
    const sites = [...this.failingAt].flatMap(([site, file]) => (file && this.bySite.get(site)) || []);
    return [...new Set(sites.flatMap(({ files }) => [...files.keys()]))];
  }

  /** For the log of a run of passing tests alone. */
  acquit(lines: Iterable<string>): void {
    for (const line of lines) this.failingAt.set(fieldsOf(line)[0], undefined);
  }

  /** The log of one test file's own run tells whose the open sites are. */
  attribute(lines: Iterable<string>, file: string): void {
    for (const line of lines) {
      const [site, place] = fieldsOf(line);
      if (this.bySite.get(site)?.isOpen && this.testsAt(place).length === 0) this.add(site, [[file]]);
    }
  }

  private add(site: number, tests: [file: string, name?: string][], mayBeStatic = true): void {
    const reach: Reach = this.bySite.get(site) ?? wholeFiles([]);
    this.bySite.set(site, reach);
    if (tests.length === 0) Object.assign(reach, { isOpen: true, isStatic: reach.isStatic || mayBeStatic });
    for (const [file, name] of tests) {
      if (name === AT_LOAD) reach.loadedIn.add(file);
      add(reach, file, name === undefined ? undefined : name === AT_LOAD ? [] : [name]);
    }
  }
}

/**
 * A stack gives the end of a file's path, and a method. A subclass in another file may have inherited that test. Any
 * other method is set-up, which all tests of its file run. None where the file is not test code.
 */
function testsOnStack(
  suite: Bench['suite'],
  tests: TestResult[],
  ending: string,
  method: string,
): [file: string, name?: string][] {
  const isIt = (file: string): boolean => `/${file}`.endsWith(`/${ending}`);
  if (!suite.repoFiles.some((file) => isIt(file) && suite.isTest(file))) return [];
  const own = tests.filter(({ file }) => isIt(file));
  const named = tests.filter(({ name }) => name.replace(ROW_ID, '') === method);
  const isTest = own.length === 0 || named.some((test) => own.includes(test));
  return isTest ? named.map(({ file, name }) => [file, name]) : own.map(({ file }) => [file]);
}

function fieldsOf(line: string): [site: number, place: string] {
  return [parseInt(line, 10), line.slice(line.indexOf('\t') + 1)];
}
