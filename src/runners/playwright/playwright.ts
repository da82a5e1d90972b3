// Playwright starts the application from its `webServer` setting in every run, so each run sees the copy as it is.
import fs from 'node:fs';
import path from 'node:path';
import { readTextOrEmpty } from '../../system/files.ts';
import { isWithin, packagePath } from '../../system/paths.ts';
import { escapeRegExp } from '../../system/wording.ts';
import { crashIn } from '../javascript/crash.ts';
import { checkInstalled, installedRunner, isAtLeast } from '../javascript/installed.ts';
import { runNode } from '../javascript/launch.ts';
import type { Job, Runner, Suite } from '../runner.ts';

const PACKAGE = '@playwright/test';
const CONFIG = /^playwright\.config\.[cm]?[jt]s$/;
const TAKES_PAGE = /['"]@playwright\/test['"]|async\s*\(\s*\{[^}]*\bpage\b/;
const OTHER_RUNNER = /['"](vitest|node:test|@jest\/globals)['"]/;
const NO_SCRIPT = { env: {}, nodeFlags: [], flags: [], paths: [] };

export const playwright: Runner = {
  manifests: ['package.json'],
  // It runs beside a package's own runner, and is never chosen in its place.
  handles: /(?!)/,
  isConfigured: (folder) => configIn(folder.path) !== undefined,
  checkTools: (place) => checkInstalled(place, PACKAGE),
  endToEnd: { configFile: CONFIG, isOwnTest, noBrowser: /^(Error: )?browserType\.launch: /, testFileFor },
  async run(job) {
    const { program, version } = await installedRunner(job, PACKAGE, 'playwright');
    const result = await runNode(job, NO_SCRIPT, [program, 'test', ...argumentsFor(job, version)]);
    const { events, process } = result;
    if (events.length === 0 && !process.timedOut) return { ...result, events: [crashIn('', process.stderr)] };
    return { ...result, coverage: job.request.coverage ? new Map() : undefined };
  },
};

function argumentsFor({ files, request: { names, bail }, workFolder }: Job, version: string): string[] {
  return [
    ...(files ?? []).map((file) => `${escapeRegExp(file)}$`),
    `--reporter=${packagePath('dist/playwright-reporter.cjs')}`,
    `--output=${path.join(workFolder, 'results')}`,
    '--pass-with-no-tests',
    // Tests that are asked for by name are on trial, and each retry on a mutant would wait out a time limit.
    ...(names ? ['--retries=0'] : []),
    ...(isAtLeast(version, '1.50') ? ['--update-snapshots=none'] : []),
    ...(names ? [`--grep=(?:${names.map(escapeRegExp).join('|')})`] : []),
    ...(bail ? ['--max-failures=1'] : []),
  ];
}

function configIn(folder: string): string | undefined {
  const name = fs.readdirSync(folder).find((each) => CONFIG.test(each));
  return name && path.join(folder, name);
}

function isOwnTest(text: string): boolean {
  return TAKES_PAGE.test(text) && !OTHER_RUNNER.test(text);
}

/** Beside the project's own e2e tests and named like them, or else in the folder that the configuration names. */
function testFileFor(root: string, { folder, repoFiles, isTest }: Suite, source: string): string {
  const config = configIn(path.join(root, folder)) ?? '';
  const named = /\btestDir\s*:\s*['"`]([^'"`]+)/.exec(readTextOrEmpty(config))?.[1];
  const top = path.posix.join(folder, named ?? 'e2e').replace(/\/$/, '');
  const example = repoFiles
    .filter(
      (file) => isWithin(named === undefined ? folder : top, file) && isTest(file) && /\.\w+\.[cm]?[jt]s$/.test(file),
    )
    .find((file) => isOwnTest(readTextOrEmpty(root, file)));
  const ending = /\.\w+\.\w+$/.exec(example ?? '')?.[0] ?? `.spec${path.extname(config)}`;
  const subject = source
    .replace(/\.\w+$/, '')
    .split('/')
    .map((name) => name.replace(/[^\w-]/g, ''))
    .findLast((name) => !/^(index|page|route|server|)$/.test(name));
  return path.posix.join(
    example && named === undefined ? path.posix.dirname(example) : top,
    `${subject ?? 'app'}${ending}`,
  );
}
