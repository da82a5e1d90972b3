// A path's role: the user's settings and .gitattributes first, then each language's conventions.
import path from 'node:path';
import type { Project } from '../config/project.ts';
import { type Role, roleByPath } from '../languages/roles.ts';
import { readTextIn } from '../system/files.ts';

export interface PathRules {
  roleOf(path: string): Role;
  isExcluded(path: string): boolean;
}

/** Patterns in gitignore syntax, relative to a folder. */
interface PatternSet {
  folder: string;
  patterns: string[];
}

/** True or false where the last matching pattern decides, and undefined where none matches. */
type Matcher = (path: string) => boolean | undefined;

export function isAttributesFile(repoPath: string): boolean {
  return repoPath.endsWith('.gitattributes');
}

/** Of `paths`, only the .gitattributes files matter. */
export async function pathRules(
  { repository, config }: Project,
  paths: string[],
  readText = (file: string): string | undefined => readTextIn(repository.root, file),
): Promise<PathRules> {
  const testPaths = config.features.test.test_paths;
  const isTest = await matcher([{ folder: '', patterns: testPaths ?? [] }]);
  const isExcluded = await matcher([
    { folder: '', patterns: config.git.exclude_paths },
    ...config.project.workspaces.map((workspace) => ({ folder: workspace.path, patterns: workspace.exclude_paths })),
  ]);
  const outermostFirst = paths.filter(isAttributesFile).sort((a, b) => a.length - b.length);
  const isGenerated = await matcher(outermostFirst.map((file) => linguistPatterns(file, readText(file))));
  return {
    isExcluded: (repoPath) => isExcluded(repoPath) ?? false,
    roleOf(repoPath) {
      if (isGenerated(repoPath)) return 'generated';
      if (!testPaths) return roleByPath(repoPath);
      const role = roleByPath(repoPath, { testConventions: false });
      return role !== 'generated' && isTest(repoPath) ? 'test' : role;
    },
  };
}

function linguistPatterns(attributesFile: string, text = ''): PatternSet {
  const lines = text.split('\n');
  const patterns = lines.flatMap((line) => {
    const rule = /^\s*(?:"(.+?)"|([^#\s]\S*))\s(?:.*\s)?([-!]?)linguist-(?:generated|vendored)(=false)?/.exec(line);
    return rule ? [`${rule[3] || rule[4] ? '!' : ''}${rule[1] ?? rule[2]}`] : [];
  });
  return { folder: path.posix.dirname(attributesFile).replace(/^\.$/, ''), patterns };
}

async function matcher(sets: PatternSet[]): Promise<Matcher> {
  const used = sets.filter(({ patterns }) => patterns.length > 0).reverse();
  if (used.length === 0) return () => undefined;
  const { default: ignore } = await import('ignore');
  const compiled = used.map(({ folder, patterns }) => ({
    prefix: folder && `${folder}/`,
    // In gitignore syntax a leading ./ matches nothing, which is never what its writer meant.
    rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(
      patterns.map((p) => p.replace(/^(!?)\.\//, '$1/')),
    ),
  }));
  return (repoPath) => {
    for (const { prefix, rules } of compiled) {
      if (!repoPath.startsWith(prefix)) continue;
      const { ignored, unignored } = rules.test(repoPath.slice(prefix.length));
      if (ignored || unignored) return ignored;
    }
    return undefined;
  };
}
