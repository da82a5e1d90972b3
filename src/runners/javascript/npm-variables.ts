// What a package manager gives a script, and tests or their configuration read.
import fs from 'node:fs';
import path from 'node:path';
import { nodeProgramFolders, pathWith } from '../programs.ts';
import type { Job } from '../runner.ts';
import { manifestIn } from './manifest.ts';
import { withPlugAndPlay } from './plug-and-play.ts';

export function npmVariables(job: Job): Promise<NodeJS.ProcessEnv> {
  const { cwd, suite } = job;
  const { name, version, main, config, engines, scripts } = manifestIn(cwd);
  const event = suite.invocation.script?.name ?? 'test';
  const npm = path.join(process.execPath, '../../lib/node_modules/npm/bin/npm-cli.js');
  // When heal is itself started by a script, these are of another package.
  const inherited = Object.keys(process.env).filter((key) => key.startsWith('npm_package_'));
  return withPlugAndPlay(job, {
    ...Object.fromEntries(inherited.map((key) => [key, undefined])),
    ...Object.fromEntries(flattened('npm_package', { name, version, main, config, engines })),
    npm_package_json: path.join(cwd, 'package.json'),
    npm_lifecycle_event: event,
    npm_lifecycle_script: scripts?.[event],
    npm_command: event === 'test' ? 'test' : 'run-script',
    npm_execpath: process.env.npm_execpath ?? (fs.existsSync(npm) ? npm : undefined),
    npm_node_execpath: process.execPath,
    NODE: process.execPath,
    INIT_CWD: cwd,
    PATH: pathWith(nodeProgramFolders(cwd)),
  });
}

function flattened(name: string, value: unknown): [string, string][] {
  if (value === undefined) return [];
  if (value === null || typeof value !== 'object')
    return [[name, value === null || value === false ? '' : String(value)]];
  return Object.entries(value).flatMap(([key, inner]) => flattened(`${name}_${key}`, inner));
}
