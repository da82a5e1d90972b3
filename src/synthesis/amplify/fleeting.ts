// Some values hold across reruns, and break on another day, on another machine or with the next release.
import os from 'node:os';
import path from 'node:path';
import type { CallPlace } from '../../generators/generator.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import { masked } from '../../system/masking.ts';

const GENERATED = /\b[\da-f]{8}-[\da-f]{4}-|\b1[6-9]\d{8}(\d{3})?\b|(localhost|127\.0\.0\.1|\]):\d{4,5}\b/;

export function fleetingIn({ tree, suite }: CallPlace, manifests: readonly string[]): (text: string) => boolean {
  const versions = manifests.flatMap(
    (name) =>
      /version['"]?\s*[:=]\s*['"]?(\d+\.\d+[\w.-]*)/.exec(
        readTextOrEmpty(path.join(tree.root, suite.folder, name)),
      )?.[1] ?? [],
  );
  const today = String(new Date().getFullYear());
  const marks = [tree.root, tree.origin, os.tmpdir(), os.homedir(), os.hostname(), today, ...versions].filter(
    ({ length }) => length > 3,
  );
  return (text) => GENERATED.test(text) || masked(text) !== text || marks.some((mark) => text.includes(mark));
}
