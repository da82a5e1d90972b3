import fs from 'node:fs';
import path from 'node:path';
import { readBytesIfPresent, statIfPresent, writeAtomically } from '../system/files.ts';

/** Edits to the disk that can be taken back, so that a set-up which fails leaves nothing half done. */
export class Changes {
  /** Absolute paths, in the order of their first change. */
  readonly files = new Set<string>();
  readonly #undo: (() => void)[] = [];

  /** Runs `work`, and takes back what it changed if it throws. */
  static async allOrNothing<Result>(work: (changes: Changes) => Result | Promise<Result>): Promise<Result> {
    const changes = new Changes();
    try {
      return await work(changes);
    } catch (error) {
      for (const undo of changes.#undo.reverse()) undo();
      throw error;
    }
  }

  write(file: string, content: string | Buffer, mode?: number): void {
    const sameMode = mode === undefined || ((statIfPresent(file)?.mode ?? 0) & mode) === mode;
    if (sameMode && readBytesIfPresent(file)?.equals(Buffer.from(content))) return;
    this.watch(file);
    writeAtomically(file, content, mode);
    this.files.add(file);
  }

  remove(file: string): void {
    if (!statIfPresent(file)) return;
    this.watch(file);
    fs.rmSync(file);
    this.files.add(file);
  }

  move(from: string, to: string): void {
    this.#makeFolderFor(to);
    fs.renameSync(from, to);
    this.#undo.push(() => fs.renameSync(to, from));
    this.files.add(from).add(to);
  }

  link(target: string, file: string): void {
    fs.symlinkSync(target, file);
    this.#undo.push(() => fs.rmSync(file));
  }

  /** Call this before other code writes `file`. */
  watch(file: string): void {
    this.#makeFolderFor(file);
    const before = readBytesIfPresent(file);
    const mode = statIfPresent(file)?.mode;
    this.#undo.push(() => {
      const now = readBytesIfPresent(file);
      if (before && !now?.equals(before)) writeAtomically(file, before, mode);
      else if (!before && now) fs.rmSync(file);
    });
  }

  #makeFolderFor(file: string): void {
    const created = fs.mkdirSync(path.dirname(file), { recursive: true });
    if (created !== undefined) this.#undo.push(() => fs.rmSync(created, { recursive: true, force: true }));
  }
}
