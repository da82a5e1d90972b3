// The parts of a `Runner` that are the same for every JavaScript runner.
import fs from 'node:fs';
import type { Runner } from '../runner.ts';
import { checkInstalled } from './installed.ts';
import { manifestIn } from './manifest.ts';
import { unloadedCoverage } from './probes.ts';
import { installAdvice } from './uninstalled.ts';

export const JAVASCRIPT: Pick<Runner, 'manifests' | 'handles' | 'unloaded' | 'installAdvice'> = {
  manifests: ['package.json'],
  handles: /\.([cm]?[jt]s|[jt]sx|vue|svelte)$/,
  unloaded: unloadedCoverage,
  installAdvice,
};

/** A package uses it if it depends on it, has a key for it in package.json, or has one of its configuration files. */
export function npmRunner(name: string, configFile: RegExp): Omit<Runner, 'run'> {
  return {
    ...JAVASCRIPT,
    isConfigured({ path: folder }) {
      const manifest = manifestIn(folder);
      const tables = [manifest, manifest.devDependencies, manifest.dependencies];
      return (
        tables.some((table) => table?.[name] !== undefined) ||
        fs.readdirSync(folder).some((file) => configFile.test(file))
      );
    },
    checkTools: (place) => checkInstalled(place, place.suite.invocation.wrapper ?? name),
  };
}
