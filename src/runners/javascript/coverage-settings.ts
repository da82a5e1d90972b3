import path from 'node:path';
import picomatch from 'picomatch';
import type { RunEvent } from '../run-event.ts';
import type { Job } from '../runner.ts';

export interface CoverageSettings {
  /** Globs, relative to the package. */
  include?: string[] | undefined;
  exclude?: string[] | undefined;
  /** Regular expressions for the absolute paths to leave out. */
  patterns?: string[] | undefined;
}

export function settingsIn(events: RunEvent[]): CoverageSettings {
  return events.find((event) => event.kind === 'coverage_settings') ?? {};
}

/** Whether the settings leave a repository path out. A glob that names a folder stands for all that is in it. */
export function excludedBy({ tree, cwd }: Job, settings: CoverageSettings): (file: string) => boolean {
  const { include = [], exclude = [], patterns = [] } = settings;
  const matcherOf = (globs: string[]): ((file: string) => boolean) =>
    picomatch(
      globs.flatMap((glob) => [glob, `${glob.replace(/\/$/, '')}/**`]),
      { dot: true },
    );
  const positive = (globs: string[]): string[] => globs.filter((glob) => glob && !glob.startsWith('!'));
  const negated = (globs: string[]): string[] => globs.filter((glob) => /^!./.test(glob)).map((glob) => glob.slice(1));
  const isIncluded = positive(include).length > 0 ? matcherOf(positive(include)) : (): boolean => true;
  const isExcluded = matcherOf([...positive(exclude), ...negated(include)]);
  const isSpared = matcherOf(negated(exclude));
  return (file) => {
    const absolute = path.join(tree.root, file);
    const spellings = [absolute, path.relative(cwd, absolute)].map((each) => each.split(path.sep).join('/'));
    const matches = (matcher: (file: string) => boolean): boolean => spellings.some((each) => matcher(each));
    const isLeftOut = !matches(isIncluded) || (matches(isExcluded) && !matches(isSpared));
    return isLeftOut || patterns.some((pattern) => new RegExp(pattern).test(absolute));
  };
}
