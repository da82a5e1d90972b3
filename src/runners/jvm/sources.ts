// The JVM names classes, and never files.
import path from 'node:path';
import { checkoutOf, prefixesOf } from '../../coverage/paths/checkout.ts';
import { jvmLocator } from '../../coverage/paths/jvm-packages.ts';
import { memoize } from '../../system/collections.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import { isWithin } from '../../system/paths.ts';
import { escapeRegExp } from '../../system/wording.ts';
import type { Job } from '../runner.ts';
import { filesIn } from '../scratch/contents.ts';
import { onDisk } from '../tree.ts';

const EXTENSIONS = ['java', 'kt', 'groovy', 'scala'];

/** All paths are repository paths. */
export class Sources {
  /** With the tests that were written since the suite was found. */
  readonly files: string[];
  /** From a package's folder and a file's name, such as `shop/Cart.java`. */
  readonly find: (packaged: string) => string | undefined;
  readonly fileOfClass: (className: string) => string | undefined;
  private readonly root: string;
  private readonly folder: string;

  constructor({ tree, suite, request }: Pick<Job, 'tree' | 'suite' | 'request'>) {
    this.root = onDisk(tree, tree.root);
    this.folder = suite.folder;
    const present = filesIn(this.root, path.posix.join(suite.folder, 'src'), Infinity);
    this.files = [...new Set([...suite.repoFiles, ...present, ...(request.files ?? [])])];
    const locate = jvmLocator(checkoutOf(this.root, this.files), prefixesOf(suite.folder));
    this.find = memoize((packaged: string) => locate({ path: packaged }));
    this.fileOfClass = memoize((className: string) => {
      const stem = className.replace(/\$.*/, '').replaceAll('.', '/');
      return EXTENSIONS.map((each) => this.find(`${stem}.${each}`)).find(Boolean) ?? this.declarerOf(stem);
    });
  }

  textOf(file: string): string {
    return readTextOrEmpty(this.root, file);
  }

  /** The top-level classes of a file, the one that it is named after first. */
  classesOf(file: string): string[] {
    const text = this.textOf(file);
    const prefix = /^\s*package\s+([\w.]+)/mu.exec(text)?.[1]?.concat('.') ?? '';
    const others = [...text.matchAll(/^(?:\w+ )*class +([\p{L}\p{N}_]+)/gmu)].map(([, name = '']) => name);
    return [...new Set([path.posix.parse(file).name, ...others])].map((name) => prefix + name);
  }

  /** A class that is not public may lie in a file of another name. */
  private declarerOf(stem: string): string | undefined {
    const { dir, base } = path.posix.parse(stem);
    const declares = new RegExp(`^(\\w+ )*class +${escapeRegExp(base)}\\b`, 'm');
    return this.files
      .filter((file) => isWithin(this.folder, file) && `/${path.posix.dirname(file)}`.endsWith(dir && `/${dir}`))
      .find((file) => EXTENSIONS.includes(path.posix.extname(file).slice(1)) && declares.test(this.textOf(file)));
  }
}
