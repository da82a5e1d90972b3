// Runs inside vitest: which files its coverage counts, and which hints it reads.
import type { Hints } from '../result.ts';
import type { CoverageSettings } from '../run-event.ts';

export const NEEDS_PROVIDER = "Tests in a browser need a coverage provider of vitest's own.";

export interface CoverageHolder {
  /** Absent before vitest 2. */
  version?: string;
  config: {
    root: string;
    coverage: {
      include?: string[];
      exclude?: string[];
      extension?: string | string[];
      allowExternal?: boolean;
      experimentalAstAwareRemapping?: boolean;
    };
  };
  coverageProvider?: {
    name: string;
    roots?: string[];
    /** Up to vitest 3. It has more exclusions than the settings show. */
    testExclude?: { exclude: string[]; excludeNegated: string[] };
  } | null;
}

export function scopesOf(vitest: CoverageHolder): CoverageSettings[] {
  const { config, coverageProvider: provider } = vitest;
  const major = parseInt(vitest.version ?? '1', 10);
  const { include, exclude, extension = [], allowExternal } = config.coverage;
  const own = provider?.testExclude;
  return (provider?.roots?.length ? provider.roots : [config.root]).map((root) => ({
    root,
    matching: major < 4 ? 'istanbul' : major === 4 ? 'anywhere' : 'whole',
    include,
    exclude: own ? [...own.exclude, ...own.excludeNegated.map((glob) => `!${glob}`)] : exclude,
    extensions: major < 4 ? [extension].flat() : [],
    onlyInside: !allowExternal,
    hints: hintsOf(vitest, major),
  }));
}

function hintsOf({ config, coverageProvider }: CoverageHolder, major: number): Hints {
  if (major >= 4 || config.coverage.experimentalAstAwareRemapping) return 'any';
  if (coverageProvider?.name === 'v8') return 'c8';
  return coverageProvider?.name === 'istanbul' ? 'istanbul' : 'any';
}
