// Starts programs in one scratch copy, confined.
import fs from 'node:fs';
import path from 'node:path';
import { HealError, unlessThrown } from '../../system/errors.ts';
import { namesInFolder, readTextOrEmpty, statIfAllowed } from '../../system/files.ts';
import {
  type ProcessOptions,
  type ProcessResult,
  type RunningProcess,
  programMissing,
  startProcess,
} from '../../system/process.ts';
import type { Repository } from '../../system/repository.ts';
import { removeFolder } from '../../system/temporary-folder.ts';
import { areRunnersOwn } from './known-files.ts';
import { LAYERS, OBJECTS, THROWAWAY } from './overlay.ts';
import type { Turns } from './turns.ts';
import type { Layout, Purpose, Reach, Way } from './way.ts';

/** How many of the folders above the project the copy has too, for `../../sibling`. */
export const LEVELS_ABOVE = 3;

export interface SandboxTerms {
  means: Way;
  reach: Reach;
  turns: Turns;
  /** Takes in a line of the launcher's log. */
  observe(kind: string, what: string): void;
}

export interface ConfinedProcess extends RunningProcess {
  /** How many files and folders outside the project it has deleted, as it sees them. */
  deletions(): number;
}

/** Makes the folders of an empty copy in `home`. */
export function createLayout({ root: origin, commonDir }: Repository, home: string): Layout {
  // Some tools name a project after its folder.
  const root = path.join(home, 'tree', ...origin.split(path.sep).slice(-1 - LEVELS_ABOVE));
  const [cache, vault] = [path.join(home, 'cache'), path.join(home, 'vault')];
  for (const folder of [root, vault, path.join(cache, 'tmp'), path.join(cache, OBJECTS)])
    fs.mkdirSync(folder, { recursive: true });
  return { origin, root, cache, vault, objects: path.join(commonDir, 'objects'), mounted: [] };
}

export class Sandbox {
  /** The path at which tests see the copy. */
  readonly mount: string;
  readonly terms: SandboxTerms;
  private readonly layout: Layout;
  /** The logs of the programs that run now, and how many lines of each have been read. */
  private readonly logs = new Map<string, number>();
  private readonly refusals = new Set<string>();
  private hidden: string[] | undefined;
  private readonly reads = new Set<string>();
  private isBlind: boolean;

  constructor(terms: SandboxTerms, layout: Layout) {
    this.terms = terms;
    this.layout = layout;
    this.isBlind = !terms.means.supervises;
    this.mount = terms.means.mounts ? layout.origin : layout.root;
  }

  /** Paths are as the program sees them: under `mount`, but in the copy itself for a generator and its inputs. */
  start(purpose: Purpose, program: string, args: readonly string[], options: ProcessOptions): ConfinedProcess {
    const { layout, terms } = this;
    const folder = fs.mkdtempSync(path.join(layout.vault, 'run'));
    const log = path.join(folder, 'log');
    // A test may have emptied it.
    fs.mkdirSync(path.join(layout.cache, 'tmp'), { recursive: true });
    const place = { layout, purpose, reach: terms.reach, folder, log, hidden: this.hidden };
    const { command, options: wrapped } = terms.means.wrap({ command: [program, ...args], options }, place);
    const running = startProcess(command[0], command.slice(1), wrapped);
    this.logs.set(log, 0);
    const finished = running.finished
      .then((result) => {
        const [, kind, cause] = /^(missing|failed) (.*)/m.exec(readTextOrEmpty(log)) ?? [];
        if (kind === undefined) return result;
        throw kind === 'missing' ? programMissing(program) : notConfined(program, cause);
      })
      .finally(() => {
        this.readLogs();
        this.logs.delete(log);
        removeFolder(folder);
      });
    return { ...running, finished, deletions: () => whiteoutsIn(path.join(folder, THROWAWAY)) };
  }

  run(purpose: Purpose, program: string, args: readonly string[], options: ProcessOptions): Promise<ProcessResult> {
    const { child, finished } = this.start(purpose, program, args, options);
    child.stdin?.end(options.input);
    return finished;
  }

  /** The hosts, sockets, files and processes that programs were kept from since the last call. */
  takeRefusals(): string[] {
    this.readLogs();
    const refusals = [...this.refusals];
    this.refusals.clear();
    return refusals;
  }

  /** The programs that start from now on have their reads noted, and miss the `hidden` files. Undefined ends that. */
  watchReads(hidden: string[] | undefined): void {
    this.takeReads();
    this.hidden = hidden;
  }

  /** The files outside the project and its tools that they read since the last call. Undefined if nobody can tell. */
  takeReads(): string[] | undefined {
    this.readLogs();
    // What a run wrote itself lies in a layer, where heal does not see it.
    const reads = [...this.reads].filter((file) => statIfAllowed(file, fs.constants.F_OK));
    this.reads.clear();
    return this.isBlind ? undefined : reads;
  }

  /** Whether programs have left files outside the project, but for their compile caches, that a later one could find. */
  hasLitter(): boolean {
    const { vault, cache } = this.layout;
    const running = [...this.logs.keys()].map((log) => path.join(path.dirname(log), THROWAWAY));
    const layers = [path.join(vault, LAYERS), ...running].flatMap((folder) =>
      namesInFolder(folder).map((name) => path.join(folder, name)),
    );
    return [...layers, path.join(cache, 'tmp')].some((folder) => {
      const entries = unlessThrown(() => fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }));
      return entries ? !areRunnersOwn(entries) : fs.existsSync(folder);
    });
  }

  private readLogs(): void {
    for (const [log, read] of this.logs) {
      const lines = [...readTextOrEmpty(log).matchAll(/^(\w+) (.*)\n/gm)];
      this.logs.set(log, lines.length);
      for (const [, kind = '', what = ''] of lines.slice(read)) {
        if (kind === 'refused') this.refusals.add(what);
        else if (kind === 'read') this.reads.add(what);
        else if (kind === 'unwatched') this.isBlind = true;
        else this.terms.observe(kind, what);
      }
    }
  }
}

/** An overlay marks a deleted file with a device of the same name. */
function whiteoutsIn(folder: string): number {
  const entries = unlessThrown(() => fs.readdirSync(folder, { recursive: true, withFileTypes: true })) ?? [];
  return entries.filter((entry) => entry.isCharacterDevice()).length;
}

function notConfined(program: string, cause = ''): HealError {
  return new HealError(
    'no_confinement',
    `${path.basename(program)} could not be confined: ${cause}`,
    'Check the path that is named. On a machine that you can throw away, pass --unconfined.',
  );
}
