import { type ReportReader, UnreadableReport, excerptOf } from '../report.ts';

export interface ReportFormat {
  name: string;
  /** Whether a report that starts with this text has the format. */
  recognises: (start: string) => boolean;
  maxMegabytes: number;
  load: () => Promise<ReportReader>;
}

const STREAMED = 2048;
const PARSED_WHOLE = 400;

/** The first that recognises a report reads it. */
const FORMATS: ReportFormat[] = [
  {
    name: 'LCOV',
    recognises: (start) => start === '' || (!/^[<{]/.test(start) && /^[ \t]*(?:TN|SF):/m.test(start)),
    maxMegabytes: STREAMED,
    load: async () => (await import('./lcov.ts')).readLcov,
  },
  {
    name: 'Cobertura',
    recognises: (start) =>
      rootElementOf(start) === 'coverage' && /line-rate=|<(?:sources|packages)\b/.test(start) && !isClover(start),
    maxMegabytes: STREAMED,
    load: async () => (await import('./cobertura.ts')).readCobertura,
  },
  {
    name: 'JaCoCo',
    recognises: (start) => rootElementOf(start) === 'report' && /JACOCO|<(?:sessioninfo|package|group)\s/.test(start),
    maxMegabytes: STREAMED,
    load: async () => (await import('./jacoco.ts')).readJacoco,
  },
  {
    name: 'coverage.py JSON',
    recognises: (start) => start.startsWith('{') && /"(?:executed_lines|branch_coverage)"\s*:/.test(start),
    maxMegabytes: PARSED_WHOLE,
    load: async () => (await import('./coverage-py.ts')).readCoveragePy,
  },
  {
    name: 'Istanbul JSON',
    recognises: (start) =>
      start.startsWith('{') && /^\{\s*\}\s*$|"(?:statementMap|branchMap|inputSourceMap|coverageMap)"\s*:/.test(start),
    maxMegabytes: PARSED_WHOLE,
    load: async () => (await import('./istanbul.ts')).readIstanbul,
  },
  {
    name: 'Go profile',
    recognises: (start) => /^mode: *(?:set|count|atomic)\b/.test(start),
    maxMegabytes: STREAMED,
    load: async () => (await import('./go-profile.ts')).readGoProfile,
  },
];

/** What people have in place of a report, for a message that says more than "unknown". */
const LOOKALIKES: [string, (start: string) => boolean][] = [
  ['an HTML page', (start) => /^<!doctype html|<html[\s>]/i.test(start)],
  ['a Clover report', isClover],
  ['a Git LFS pointer (run git lfs pull)', (start) => start.startsWith('version https://git-lfs')],
  ["coverage.py's database (run coverage lcov)", (start) => start.startsWith('SQLite format')],
  ['a summary with no lines', (start) => /^\{\s*"total"\s*:/.test(start)],
  ['a compressed or binary file', (start) => start.includes('\0')],
];

export function formatOf(start: string): ReportFormat {
  const text = start.trimStart();
  const format = FORMATS.find(({ recognises }) => recognises(text));
  if (format) return format;
  const lookalike = LOOKALIKES.find(([, recognises]) => recognises(text))?.[0];
  const what = lookalike ? `it is ${lookalike}` : `it starts with ${excerptOf(text.split(/[\r\n]/, 1).join(''))}`;
  throw new UnreadableReport(`${what}, and heal reads only ${FORMATS.map(({ name }) => name).join(', ')}`);
}

function rootElementOf(start: string): string | undefined {
  return start.startsWith('<') ? /<(\w[\w.-]*)/.exec(start.replace(/<!--.*?(?:-->|$)/gs, ''))?.[1] : undefined;
}

/** Clover's root element has the same name as Cobertura's. */
function isClover(start: string): boolean {
  return rootElementOf(start) === 'coverage' && /<project[\s>]/.test(start);
}
