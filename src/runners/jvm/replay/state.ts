// What the copy held when the build tool last ran in it.
import fs from 'node:fs';
import path from 'node:path';
import { entryAt } from '../../../system/files.ts';
import { isWithin, toRepoPath } from '../../../system/paths.ts';
import type { Job } from '../../runner.ts';
import { filesIn } from '../../scratch/contents.ts';
import { onDisk } from '../../tree.ts';
import type { Sources } from '../sources.ts';

interface Entry {
  stamp: string;
  /** Of the module's own code, which is often written anew with the same text. */
  bytes?: Buffer | undefined;
}

const CODE = /\.(java|kt|groovy)$/;

export class BuiltState {
  private readonly entries = new Map<string, Entry>();
  private readonly root: string;
  /** The folders of classes that the build has made, as repository paths. */
  private readonly outputs: string[];

  constructor({ tree, suite }: Job, sources: Sources, classpath: string[]) {
    this.root = onDisk(tree, tree.root);
    this.outputs = classpath.flatMap((entry) => toRepoPath(tree.root, entry) ?? []);
    for (const file of this.filesOf(sources)) {
      const stamp = this.stampOf(file);
      const isKept = stamp !== '' && CODE.test(file) && isWithin(suite.folder, file);
      this.entries.set(file, { stamp, bytes: isKept ? fs.readFileSync(path.join(this.root, file)) : undefined });
    }
  }

  /** The text that was built, for a file of the module's code. */
  bytesOf(file: string): Buffer | undefined {
    return this.entries.get(file)?.bytes;
  }

  changes(sources: Sources): string[] {
    return [...new Set([...this.entries.keys(), ...this.filesOf(sources)])].filter((file) => {
      const { stamp = '', bytes } = this.entries.get(file) ?? {};
      const now = this.stampOf(file);
      return now !== stamp && !(now !== '' && bytes?.equals(fs.readFileSync(path.join(this.root, file))));
    });
  }

  /** A generator may build in the copy too. */
  private filesOf(sources: Sources): string[] {
    const classes = this.outputs
      .filter((folder) => entryAt(path.join(this.root, folder))?.isDirectory())
      .flatMap((folder) => filesIn(this.root, folder, Infinity))
      .filter((file) => file.endsWith('.class'));
    return [...sources.files, ...classes];
  }

  private stampOf(file: string): string {
    const stats = entryAt(path.join(this.root, file));
    return stats?.isFile() ? `${stats.size} ${stats.mtimeMs}` : '';
  }
}
