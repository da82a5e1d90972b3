// What the project has and what its tests do, for a driver to follow.
import path from 'node:path';
import type { SyntaxNode } from '../../../../../languages/parse.ts';
import { extensionOf } from '../../../../../languages/paths/segments.ts';
import { memoize } from '../../../../../system/collections.ts';
import { unlessThrown } from '../../../../../system/errors.ts';
import { sharedStart } from '../../../../../system/wording.ts';
import type { TestIndex } from '../../../../amplify/seeds.ts';
import { bindingsOf, type Sources } from '../../reading/sources.ts';

export interface TestFile {
  path: string;
  text: string;
  root: SyntaxNode;
}

/** Where a name is imported from. `file` is the project's own module, which a relative specifier is made anew for. */
export interface Source {
  specifier?: string | undefined;
  file?: string | undefined;
  imported: string;
}

export class Habits {
  readonly sources: Sources;
  readonly text: string;
  private readonly index: TestIndex;

  constructor(index: TestIndex, sources: Sources) {
    this.index = index;
    this.sources = sources;
    this.text = index.habits;
  }

  /** By a manifest above the target. */
  dependsOn(name: string): boolean {
    for (let folder = this.sources.target.path; folder !== '.';) {
      folder = path.posix.dirname(folder);
      const text = this.sources.read(path.posix.join(folder, 'package.json')) ?? '{}';
      const manifest = unlessThrown(() => JSON.parse(text) as Record<string, object | undefined> | null);
      if (name in { ...manifest?.dependencies, ...manifest?.devDependencies }) return true;
    }
    return false;
  }

  /** As they were before any candidate was written into them, and the nearest to the target first. */
  filesWith(pattern: RegExp, most: number): TestFile[] {
    const nearness = (file: string): number => sharedStart(file, this.sources.target.path);
    return [...this.index.texts]
      .filter(([, text]) => pattern.test(text))
      .sort(([one], [other]) => nearness(other) - nearness(one))
      .slice(0, most)
      .flatMap(([file]) => this.fileAt(file) ?? []);
  }

  private fileAt = memoize((file: string): TestFile | undefined => {
    const text = this.index.texts.get(file) ?? '';
    const root = this.sources.parse(text, extensionOf(file));
    return root && { path: file, text, root };
  });

  sourceIn({ root, path: file }: TestFile, name: string): Source | undefined {
    const binding = bindingsOf(root).find(({ local }) => local === name);
    if (!binding) return undefined;
    const { specifier, imported } = binding;
    return {
      specifier: specifier.startsWith('.') ? undefined : specifier,
      file: this.sources.resolve(file, specifier),
      imported,
    };
  }

  /** The first short literal that the tests give a field or a variable of this name. */
  literalFor = memoize((name: string): string | undefined =>
    /^\w+$/.test(name)
      ? new RegExp(`(?<![\\w$.])${name}(?::| =) ('[^'\\\\\\n]{2,40}'|"[^"\\\\\\n]{2,40}"|[1-9]\\d*)[,;\\s]`).exec(
          this.text,
        )?.[1]
      : undefined,
  );
}
