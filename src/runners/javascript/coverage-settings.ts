// Which files a project's coverage settings leave out. The same glob means something else to each tool.
import path from 'node:path';
import picomatch from 'picomatch';
import type { CoverageSettings, RunEvent } from '../run-event.ts';
import type { Job } from '../runner.ts';

type Matcher = (file: string) => boolean;
type Keeps = (relative: string, absolute: string) => boolean;

const isNegated = (glob: string): boolean => glob.startsWith('!') && !glob.startsWith('!(');
const positive = (globs: string[]): string[] => globs.filter((glob) => !isNegated(glob));
const negated = (globs: string[]): string[] => globs.filter(isNegated).map((glob) => glob.slice(1));
const anyOf = (globs: string[], more: picomatch.PicomatchOptions = {}): Matcher => {
  // vitest excludes `**/\0*`. picomatch would drop the NUL, and match everything.
  const isMatch = picomatch(
    globs.filter((glob) => glob && !glob.includes('\0')),
    { dot: true, ...more },
  );
  return (file) => isMatch(file);
};

const MATCHING: Record<NonNullable<CoverageSettings['matching']>, (include: string[], exclude: string[]) => Keeps> = {
  /** nyc, c8 and vitest up to 3. A folder stands for all that is in it, and a negated exclusion spares a file. */
  istanbul(include, exclude) {
    const withFolders = (globs: string[]): Matcher =>
      anyOf(globs.flatMap((glob) => [glob, `${glob.replace(/\/$/, '')}/**`]));
    const isIncluded = withFolders(positive(include).length > 0 ? positive(include) : ['**']);
    const isExcluded = withFolders([...positive(exclude), ...negated(include)]);
    const isSpared = withFolders(negated(exclude));
    return (file) => (positive(include).length === 0 || isIncluded(file)) && (!isExcluded(file) || isSpared(file));
  },
  /** vitest 4: a glob may match any part of the absolute path. */
  anywhere(include, exclude) {
    const isKept = anyOf(include.length > 0 ? include : ['**'], { contains: true, ignore: exclude });
    return (_, absolute) => isKept(absolute);
  },
  /** vitest 5 and Node: a glob matches the whole path. */
  whole(include, exclude) {
    const [isIncluded, isExcluded] = [anyOf(include), anyOf(exclude)];
    return (...names) => (include.length === 0 || names.some(isIncluded)) && !names.some(isExcluded);
  },
  /** jest: the last glob that matches decides. */
  ordered(include) {
    const rules = include.map((glob) => ({ keeps: !glob.startsWith('!'), isMatch: anyOf([glob]) }));
    const byDefault = rules.every(({ keeps }) => !keeps);
    return (file) => rules.findLast(({ keeps, isMatch }) => isMatch(file) === keeps)?.keeps ?? byDefault;
  },
};

export function settingsIn(events: RunEvent[]): CoverageSettings[] {
  return events.filter((event) => event.kind === 'coverage_settings');
}

/** Whether a repository path is left out: by the settings of every project, where a runner has several. */
export function excludedBy({ tree, cwd }: Pick<Job, 'tree' | 'cwd'>, ...projects: CoverageSettings[]): Matcher {
  const keepers = projects.map((settings) => keeperOf(settings, cwd));
  return (file) => keepers.length > 0 && !keepers.some((keeps) => keeps(path.join(tree.root, file)));
}

function keeperOf(settings: CoverageSettings, cwd: string): Matcher {
  const { root = cwd, matching = 'istanbul', include = [], exclude = [], patterns = [], extensions = [] } = settings;
  const keeps = MATCHING[matching](include, exclude);
  const expressions = patterns.map((pattern) => new RegExp(pattern));
  const slashed = (file: string): string => file.split(path.sep).join('/');
  return (file) => {
    const relative = slashed(path.relative(root, file));
    if (settings.onlyInside && relative.startsWith('../')) return false;
    if (extensions.length > 0 && !extensions.some((extension) => file.endsWith(extension))) return false;
    return keeps(relative, slashed(file)) && !expressions.some((expression) => expression.test(file));
  };
}
