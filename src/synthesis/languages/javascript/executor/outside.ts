// Loading may read the repository and its dependencies. Any other file seems not to exist, and spoils the module that asked.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { InitMessage } from '../../../harness/protocol.ts';
import type { Outside } from '../../../model/outside.ts';
import { intercept } from './confine.ts';
import { state } from './state.ts';

const READS = /^(readFile|open|createReadStream|readdir|opendir|readlink)(Sync|AsBlob)?$/;
const LOOKS = /^(exists|access|l?stat)(Sync)?$/;
const DEPENDENCY = /(^|\/)(node_modules|\.yarn|\.pnp\.[\w.]+)(\/|$)/;
const CODE = /\.([cm]?js|json|map|wasm)$/;
const SYSTEM = /^\/(proc|sys|dev|etc|usr|lib\w*)\//;
const { realpathSync, statSync } = fs;

export const loading = {
  /** A dependency is being loaded, which may be linked from anywhere. */
  inPackage: false,
  /** The file that the module which is loading was refused. */
  refused: undefined as string | undefined,
};

export function hideOutside({ root, folder, outside }: InitMessage): void {
  const { standIn, home, variables } = outside;
  const isOwn = ownFiles(outside);
  const fakeHome = `/${standIn}`;
  const refuse = (file: string): never => {
    loading.refused ??= file;
    throw Object.assign(new Error(`ENOENT: no such file or directory, open '${file}'`), { code: 'ENOENT' });
  };
  const look = (file: string): void => {
    if (!file.startsWith(`${fakeHome}/`)) return;
    if (statSync(file.replace(fakeHome, home), { throwIfNoEntry: false })?.isFile()) loading.refused ??= file;
  };
  const read = (file: string): void => {
    look(file);
    const real = realPathOf(file);
    if (
      real === undefined ||
      real.startsWith(folder) ||
      DEPENDENCY.test(slashed(file)) ||
      DEPENDENCY.test(slashed(real))
    )
      return;
    const inRoot = slashed(path.relative(root, real));
    if (!/^\.\.(\/|$)/.test(inRoot) && !path.isAbsolute(inRoot)) return isOwn(inRoot) ? undefined : refuse(inRoot);
    if (!loading.inPackage || !(CODE.test(real) || SYSTEM.test(real))) refuse(file);
  };
  for (const module of [fs, fs.promises]) {
    intercept(module, READS, (_, [file]) => pathsIn(file).forEach(read));
    intercept(module, LOOKS, (_, [file]) => pathsIn(file).forEach(look));
  }
  intercept(process, /^loadEnvFile$/, (_, [file = '.env']) => pathsIn(file).forEach(read));
  Object.assign(process.env, variables);
  const user = { username: standIn, homedir: fakeHome, shell: standIn, uid: -1, gid: -1 };
  const standIns = { hostname: standIn, release: standIn, version: standIn, userInfo: user, networkInterfaces: {} };
  for (const [name, value] of Object.entries({ ...standIns, homedir: fakeHome })) Reflect.set(os, name, () => value);
  intercept(os, new RegExp(`^(${Object.keys(standIns).join('|')}|homedir)$`), () => void (state.unsteady = true));
  syncBuiltinESMExports();
}

function ownFiles({ ignored, built }: Outside): (file: string) => boolean {
  const entries = new Set(ignored.map((entry) => entry.replace(/\/$/, '')));
  const isBuilt = new RegExp(built);
  const isIgnored = (file: string): boolean =>
    file !== '.' && (entries.has(file) || isIgnored(path.posix.dirname(file)));
  return (file) => isBuilt.test(file) || !isIgnored(file);
}

const slashed = (file: string): string => file.replaceAll(path.sep, '/');

/** None for a descriptor. */
function pathsIn(file: unknown): string[] {
  if (file instanceof URL) return [fileURLToPath(file)];
  return typeof file === 'string' || Buffer.isBuffer(file) ? [path.resolve(file.toString())] : [];
}

function realPathOf(file: string): string | undefined {
  try {
    return realpathSync.native(file);
  } catch {
    return undefined;
  }
}
