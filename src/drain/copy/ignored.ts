// Nothing ignored lands, so no test may owe its result to what a generator did to dependencies or build output.
import fs from 'node:fs';
import path from 'node:path';
import { isToolCache } from '../../languages/project-files.ts';
import type { Workbench } from './workbench.ts';

/** The function that is returned undoes whatever has been written to the copy's ignored paths since this call. */
export async function guardIgnored(bench: Workbench): Promise<() => Promise<void>> {
  const { root, origin } = bench.scratch;
  const before = new Set(await bench.ignored());
  // The file system's own clock, which is coarser than Date's.
  const stamp = path.join(bench.aside, 'started');
  fs.writeFileSync(stamp, `${Date.now()}`);
  const since = fs.statSync(stamp).ctimeMs;
  return async () => {
    const entries = (await bench.ignored()).filter((entry) => !isToolCache(entry));
    const isNew = (entry: string): boolean => !before.has(entry) && !entry.endsWith('/');
    const written = entries.flatMap((entry) => (isNew(entry) ? entry : writtenSince(root, entry, since)));
    for (const file of written) {
      fs.rmSync(path.join(root, file), { force: true });
      const original = path.join(origin, file);
      const wasCopied = [...before].some((entry) => file === entry || file.startsWith(entry));
      if (wasCopied && fs.existsSync(original)) fs.cpSync(original, path.join(root, file), { verbatimSymlinks: true });
    }
    if (written.length > 0) await bench.scratch.build();
  };
}

function writtenSince(root: string, entry: string, since: number): string[] {
  const stats = fs.lstatSync(path.join(root, entry.replace(/\/$/, '')), { throwIfNoEntry: false });
  if (!stats || isToolCache(entry)) return [];
  if (!stats.isDirectory()) return stats.mtimeMs >= since ? [entry] : [];
  return fs
    .readdirSync(path.join(root, entry))
    .flatMap((name) => writtenSince(root, path.posix.join(entry, name), since));
}
