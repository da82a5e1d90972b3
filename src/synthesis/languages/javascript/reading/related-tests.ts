import type { Brief } from '../../../../generators/brief.ts';
import type { ProjectView } from '../../../../generators/generator.ts';
import type { Sources } from './sources.ts';

const MAX_SEARCHED = 300;

/** The test files that import a target by name, also through an index. Their names need not be like the source's. */
export function testsImporting(brief: Brief, { snapshot }: ProjectView, sources: Sources): string[] {
  const { file } = brief.target;
  const names = [...new Set([brief.target, ...brief.more_targets].map(({ symbol }) => symbol?.split(/[.#]/)[0] ?? ''))];
  const importsOne = (test: string): boolean => {
    const text = sources.read(test) ?? '';
    return names.some((name) => name !== '' && text.includes(name) && sources.declarationOf(test, name)?.file === file);
  };
  const tests = snapshot.files.filter(
    ({ role, path }) => role === 'test' && path.startsWith(brief.package) && /\.[cm]?[jt]sx?$/.test(path),
  );
  return tests
    .slice(0, MAX_SEARCHED)
    .map(({ path }) => path)
    .filter(importsOne);
}
