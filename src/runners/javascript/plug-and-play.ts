// Yarn's Plug'n'Play keeps packages in archives, and only a process that has loaded its map can find or read them.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { HealError } from '../../system/errors.ts';
import { shellWord } from '../../system/wording.ts';
import { oncePerSuite } from '../once.ts';
import { endOfOutput } from '../output.ts';
import { findUp } from '../programs.ts';
import type { Job, SuitePlace } from '../runner.ts';
import { type Manifest, manifestIn } from './manifest.ts';

export interface MappedPackage extends Pick<Manifest, 'version' | 'bin'> {
  folder: string;
}

/** The package's own dependencies outrank those of the workspace's top. */
const INQUIRY = `const api = require('module').findPnpApi(process.cwd() + '/'), found = {};
for (const locator of [api.topLevel, api.findPackageLocator(process.cwd() + '/')]) {
  for (const [name, reference] of api.getPackageInformation(locator).packageDependencies) {
    try {
      const folder = api.getPackageInformation(api.getLocator(name, reference)).packageLocation;
      const { version, bin } = JSON.parse(require('fs').readFileSync(folder + 'package.json', 'utf8'));
      found[name] = { folder, version, bin };
    } catch {}
  }
}
console.log(JSON.stringify(found));`;

const once = oncePerSuite<Record<string, MappedPackage>>();

function mapFileOf({ cwd, tree }: SuitePlace): string | undefined {
  return findUp(['.pnp.cjs', '.pnp.js'], cwd, tree.root);
}

/** Whether the project uses Plug'n'Play and depends on the package. It runs nothing. */
export function isMapped(place: SuitePlace, name: string): boolean {
  const map = mapFileOf(place);
  const manifests = map === undefined ? [] : [place.cwd, path.dirname(map)].map(manifestIn);
  return manifests.some(
    ({ dependencies, devDependencies }) => (dependencies?.[name] ?? devDependencies?.[name]) !== undefined,
  );
}

function nodeOptions(map: string): string {
  const loader = path.join(path.dirname(map), '.pnp.loader.mjs');
  const forModules = fs.existsSync(loader) && `--experimental-loader ${pathToFileURL(loader).href}`;
  return [`--require ${JSON.stringify(map)}`, forModules, process.env.NODE_OPTIONS].filter(Boolean).join(' ');
}

/** Empty without Plug'n'Play. */
export async function mappedPackages(job: Job): Promise<Record<string, MappedPackage>> {
  const map = mapFileOf(job);
  return map === undefined ? {} : once(job, () => inquire(job, map));
}

async function inquire(job: Job, map: string): Promise<Record<string, MappedPackage>> {
  const result = await job.exec(process.execPath, ['--require', map, '-e', INQUIRY]);
  if (result.exitCode === 0) return JSON.parse(result.stdout) as Record<string, MappedPackage>;
  throw new HealError(
    'runner_missing',
    `${path.basename(map)} does not load.\n${endOfOutput(result)}`,
    'Run `yarn install`.',
  );
}

/** What `yarn run` adds to a script's variables: the map, and a folder with the dependencies' programs. */
export async function withPlugAndPlay(job: Job, env: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  const map = mapFileOf(job);
  if (map === undefined) return env;
  const programs = path.join(job.workFolder, 'programs');
  fs.mkdirSync(programs, { recursive: true });
  for (const [name, { folder, bin = {} }] of Object.entries(await mappedPackages(job))) {
    for (const [command, file] of Object.entries(typeof bin === 'string' ? { [name]: bin } : bin)) {
      const start = [process.execPath, path.join(folder, file)].map(shellWord).join(' ');
      fs.writeFileSync(path.join(programs, path.basename(command)), `#!/bin/sh\nexec ${start} "$@"\n`, { mode: 0o755 });
    }
  }
  return { ...env, NODE_OPTIONS: nodeOptions(map), PATH: [programs, env.PATH].join(path.delimiter) };
}
