// Reads the functions of files as they once were. Each version is parsed once, and kept in the cache.
import { readTextsIfHeld } from '../../history/blobs.ts';
import { contentIdOf } from '../../history/reader.ts';
import { factsOf } from '../../indexer/examine.ts';
import type { FunctionOutline } from '../../languages/outline.ts';
import { extensionOf } from '../../languages/paths/segments.ts';
import { ShardedCache } from '../../store/shards.ts';
import { splitLines } from '../../system/files.ts';
import type { Repository } from '../../system/repository.ts';
import { type Size, withSizes } from '../../targets/size.ts';

export interface FileVersion {
  path: string;
  id: string;
}

/** A generated or unreadable file has no functions. */
export interface OldFile {
  lineCount: number;
  functions: (FunctionOutline & Size)[];
}

export type OldFileReader = (versions: FileVersion[]) => Promise<OldFile[]>;

const BLOBS_AT_ONCE = 200;

export function oldFileReader(repository: Repository): OldFileReader {
  const cache = new ShardedCache<OldFile>(repository, 'old-files');
  const slotOf = ({ id, path }: FileVersion): [string, string] => [id.slice(0, 1), contentIdOf(id) + extensionOf(path)];
  return async (versions) => {
    const unknown = versions.filter((version) => !cache.get(...slotOf(version)));
    while (unknown.length > 0) {
      const batch = unknown.splice(0, BLOBS_AT_ONCE);
      const texts = await readTextsIfHeld(
        repository.root,
        batch.map(({ id }) => id),
      );
      for (const [position, version] of batch.entries()) {
        const text = texts[position] ?? '';
        const { lineCount, outline } = await factsOf(version.path, text, true);
        cache.set(...slotOf(version), { lineCount, functions: withSizes(outline?.functions ?? [], splitLines(text)) });
      }
    }
    cache.save();
    return versions.map((version) => cache.get(...slotOf(version)) as OldFile);
  };
}
