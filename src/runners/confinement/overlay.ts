// The copy is mounted at the project's own path, and the user's dependencies show through it. All else is read-only,
// or lies under a layer that takes the writes.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { toRepoPath } from '../../system/paths.ts';
import { type LauncherStep, supervision, throughLauncher } from './launcher.ts';
import { placesToLayer, socketsIn } from './outside.ts';
import type { LaunchPlace, Way } from './way.ts';

/** In the cache. The copy's repository looks here too, since the mount hides the user's `.git`. */
export const OBJECTS = 'objects';
/** In the vault: the layers that last as long as the copy. */
export const LAYERS = 'layers';
/** In a launch's folder: the layers that go with it. */
export const THROWAWAY = 'throwaway';

export const overlay: Way = {
  name: 'overlay',
  mounts: true,
  supervises: true,
  refusal: /\b(EROFS|EXDEV|EOVERFLOW)\b|read-only file system|cross-device link/i,
  wrap(launch, place) {
    const { layout, purpose } = place;
    if (purpose === 'generator') {
      const steps = mountsAt(layout.root, place);
      return steps.length > 0 ? throughLauncher(launch, place, steps) : launch;
    }
    const root = purpose === 'input' ? layout.root : layout.origin;
    const layered = placesToLayer(layout.origin).filter((each) => fs.existsSync(each));
    const hasTemporary = layered.some((each) => toRepoPath(each, fs.realpathSync(os.tmpdir())) !== undefined);
    const env = { ...(!hasTemporary && { TMPDIR: path.join(layout.cache, 'tmp') }), ...launch.options.env };
    const sockets = socketsIn(layered, place.reach);
    return throughLauncher({ ...launch, options: { ...launch.options, env } }, place, [
      ...layered.flatMap((each) => layersOn(each, place)),
      ...sockets.map((socket): LauncherStep => ['show', socket, socket]),
      ['bind', layout.cache, layout.cache],
      ['show', path.join(layout.cache, OBJECTS), layout.objects],
      ['bind', root, layout.root],
      ...mountsAt(root, place),
      ['seal'],
      ...supervision(place, [...layered, layout.cache, root, '/dev/shm']),
    ]);
  },
};

/** The copy's own empty folder takes the writes, so heal finds there what a run has made. */
function mountsAt(root: string, { layout, purpose, folder }: LaunchPlace): LauncherStep[] {
  const isTrusted = purpose !== 'generator' && purpose !== 'input';
  return layout.mounted
    .filter(({ forGenerator }) => isTrusted || forGenerator)
    .map(({ path: entry, isFolder }): LauncherStep => {
      const [place, lower] = [path.join(root, entry), path.join(layout.origin, entry)];
      if (!isFolder) return ['show', place, lower];
      const upper = path.join(layout.root, entry);
      fs.mkdirSync(upper, { recursive: true });
      return ['overlay', place, lower, upper, fs.mkdtempSync(path.join(folder, 'work'))];
    });
}

/** The first layer lasts as long as the copy, so that caches warm up and a test that leaves litter meets it again. */
function layersOn(place: string, { layout, purpose, folder }: LaunchPlace): LauncherStep[] {
  const layer = (name: string, parent: string): LauncherStep => {
    const upper = path.join(parent, Buffer.from(place).toString('base64url').slice(-200));
    if (fs.mkdirSync(upper, { recursive: true })) fs.chmodSync(upper, fs.statSync(place).mode | 0o700);
    return [name, place, upper, fs.mkdtempSync(path.join(folder, 'work'))];
  };
  const kept = layer('layer', path.join(layout.vault, LAYERS));
  return purpose === 'mutant' || purpose === 'input' ? [kept, layer('stack', path.join(folder, THROWAWAY))] : [kept];
}
