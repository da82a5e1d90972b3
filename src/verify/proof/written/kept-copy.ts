// Keeps the copy, its runners and the existing tests' answers from one proof to the next. They serve again only if
// nothing has changed but the files of tests that were on trial, so that the verdicts are those of a new copy.
import fs from 'node:fs';
import path from 'node:path';
import { serverWarning } from '../../../runners/confinement/servers.ts';
import type { Suite } from '../../../runners/runner.ts';
import { RUNNERS } from '../../../runners/runners.ts';
import { type Fingerprints, differences, fingerprintsOf } from '../../../runners/scratch/fingerprints.ts';
import { type Scratch, createScratch } from '../../../runners/scratch/scratch.ts';
import { learnSecrets } from '../../../runners/secrets/secrets.ts';
import { HOSTS } from '../../../runners/warm/hosts.ts';
import { WarmSuite } from '../../../runners/warm/warm-suite.ts';
import { undefinedOnHealError } from '../../../system/errors.ts';
import { entryAt, readBytesIfPresent } from '../../../system/files.ts';
import { idOfRef } from '../../../system/git.ts';
import { Scope } from '../../../system/run-in-scope.ts';
import { waitFor } from '../../../system/scope.ts';
import { escapeRegExp } from '../../../system/wording.ts';
import { Bench } from '../bench.ts';
import { KnownRuns } from '../known-runs.ts';
import { placeIn, rewrite } from '../rewrite.ts';
import { type BenchTerms, type Benches, COPYING } from './benches.ts';
import { grepCode } from './subjects.ts';

/** After this long without a proof, the processes and the copy go. */
const IDLE_MS = 10 * 60_000;

interface Copy {
  scope: Scope;
  scratch: Scratch;
  runners: Map<string, WarmSuite>;
  files: Fingerprints | undefined;
}

/** The working tree as a proof found it. */
interface Sighting {
  /** What is no file of it. */
  setting: string;
  files: Fingerprints | undefined;
}

type Edits = Parameters<KnownRuns['renew']>[0];

interface Look {
  now: Sighting;
  /** Left out when more than tests has changed. */
  edits?: Edits;
}

export class KeptCopy {
  private copy: Copy | undefined;
  private last: Sighting | undefined;
  private readonly known = new Map<string, KnownRuns>();
  /** Each file that has been on trial, with its suite's key. */
  private readonly tried = new Map<string, string>();
  private idle: NodeJS.Timeout | undefined;

  async withBenches(terms: BenchTerms, work: (benches: Benches) => Promise<void>): Promise<void> {
    const { root } = terms.project.repository;
    // Asked in this call's scope: the copy's has the answer from when it was made.
    const importPath = await importPathFor(root, [...terms.groups.keys()]);
    clearTimeout(this.idle);
    // Both stay empty unless this proof ends well.
    const { last, copy: kept } = this;
    [this.last, this.copy] = [undefined, undefined];
    const look = (): Promise<Look> => this.look(terms, importPath, last);
    const { now, edits } = await (kept?.scope.host(look) ?? look());
    if (kept && !edits) await waitFor(kept.scope.end());
    const copy = edits && kept ? kept : await newCopy(terms);
    const isFit = await copy.scope.host(async () => {
      if (edits && copy === kept) applyEdits(root, copy, edits);
      await work({ scratch: copy.scratch, benchFor: (suite) => this.benchFor(copy, suite) });
      return isFitToKeep(copy);
    });
    // A kept copy's confinement still reports to the call that made it.
    if (copy === kept) copy.scratch.servers.map(serverWarning).forEach(terms.warn);
    this.last = now;
    if (isFit) this.copy = copy;
    this.idle = setTimeout(() => void this.close(), IDLE_MS).unref();
    if (!isFit) await waitFor(copy.scope.end());
  }

  async close(): Promise<void> {
    const { copy } = this;
    clearTimeout(this.idle);
    [this.last, this.copy] = [undefined, undefined];
    this.known.clear();
    await copy?.scope.end();
  }

  /** Forgets the answers that no longer hold. */
  private async look(terms: BenchTerms, importPath: string[], last: Sighting | undefined): Promise<Look> {
    const { project, confinement } = terms;
    const { root } = project.repository;
    for (const [suite, tests] of terms.groups) for (const { file } of tests) this.tried.set(file, keyOf(suite));
    const [head, files] = await Promise.all([idOfRef(root, 'HEAD'), fingerprintsOf(root, importPath)]);
    const now = { setting: JSON.stringify([root, head, confinement.way, confinement.servers]), files };
    const changed = files && last?.files && last.setting === now.setting ? differences(last.files, files) : undefined;
    const isTest = (file: string): boolean => this.tried.has(file) && !entryAt(path.join(root, file))?.isSymbolicLink();
    if (!changed?.every(isTest) || (await isImported(root, changed))) {
      this.known.clear();
      return { now };
    }
    const editsOf = (own: string[]): Edits => ({
      changed: own,
      added: own.filter((file) => !last?.files?.has(file)),
      removed: own.filter((file) => !files?.has(file)),
    });
    for (const [key, known] of this.known) known.renew(editsOf(changed.filter((file) => this.tried.get(file) === key)));
    return { now, edits: editsOf(changed) };
  }

  private benchFor({ scratch, runners }: Copy, suite: Suite): Bench {
    if (!HOSTS[suite.runner] || scratch.hasSetup) return new Bench(scratch, suite);
    const key = keyOf(suite);
    const known = this.known.get(key) ?? new KnownRuns();
    const kept = runners.get(key);
    const runner = kept?.isWarm ? kept : new WarmSuite(scratch, suite, { isLasting: true });
    if (runner !== kept) known.forgetProcess();
    this.known.set(key, known);
    runners.set(key, runner);
    return new Bench(scratch, suite, { runner, known });
  }
}

function keyOf({ folder, runner }: Suite): string {
  return `${runner}:${folder}`;
}

/** A missing interpreter is left for the run to report. */
async function importPathFor(root: string, suites: Suite[]): Promise<string[]> {
  const own = suites.map(async ({ runner, folder }) =>
    RUNNERS[runner].importPath?.({ root, origin: root }, folder).catch(undefinedOnHealError),
  );
  const places = [process.env.NODE_PATH?.split(path.delimiter), ...(await Promise.all(own))];
  return places.flatMap((each) => each ?? []).map((place) => path.resolve(root, place));
}

async function newCopy({ project, confinement, say }: BenchTerms): Promise<Copy> {
  const scope = new Scope();
  say(COPYING);
  return scope.host(async () => {
    // What is reported from within a scope is masked with that scope's secrets.
    await learnSecrets(project.repository.root);
    const scratch = await createScratch(project, confinement);
    return { scope, scratch, runners: new Map(), files: await fingerprintsOf(scratch.root) };
  });
}

function applyEdits(origin: string, { scratch, runners }: Copy, { changed, added, removed }: Edits): void {
  for (const file of changed) {
    const [place, bytes] = [placeIn(scratch.root, file), readBytesIfPresent(path.join(origin, file))];
    if (bytes) rewrite(place, bytes);
    else fs.rmSync(place, { force: true });
    for (const runner of runners.values()) runner.changed(place);
  }
  // A runner lists the test files only as it starts.
  if (added.length + removed.length > 0) for (const runner of runners.values()) runner.close();
}

/** Whether some file seems to import one of these, and so may behave differently now. */
async function isImported(root: string, files: string[]): Promise<boolean> {
  if (files.length === 0) return false;
  const names = files.map((file) => escapeRegExp(path.posix.parse(file).name)).join('|');
  const pattern = `(import|require|from|pytest_plugins).*[^[:alnum:]_](${names})([^[:alnum:]_]|$)`;
  return (await grepCode(root, ['-E', '-e', pattern])).length > 0;
}

/** What a test left behind could decide the next proof, and a process that waits may hold a port or a connection. */
async function isFitToKeep(copy: Copy): Promise<boolean> {
  const { scratch, runners, files: before } = copy;
  const { root, origin, sandbox, confinement } = scratch;
  if (confinement.turns.isCrowded || ![...runners.values()].some(({ isWarm }) => isWarm)) return false;
  const after = (copy.files = await fingerprintsOf(root));
  const isAsGiven = (file: string): boolean => {
    const [copied, given] = [path.join(root, file), path.join(origin, file)];
    if (!entryAt(copied)) return !entryAt(given);
    return Boolean(entryAt(copied)?.isFile() && readBytesIfPresent(given)?.equals(fs.readFileSync(copied)));
  };
  return Boolean(before && after && differences(before, after).every(isAsGiven) && !sandbox.hasLitter());
}
