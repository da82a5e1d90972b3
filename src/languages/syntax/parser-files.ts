// `scripts/parsers.mjs` puts the parsers in `dist/parsers`. All but the building machine's own addons are compressed.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import type Zlib from 'node:zlib';
import { writeAtomically } from '../../system/files.ts';
import { packagePath } from '../../system/paths.ts';

/** The addon that was built for this system and processor. Throws if there is none, or it cannot be unpacked. */
export function addonFile(name: string): string {
  const file = packagePath('dist/parsers', `${process.platform}-${process.arch}`, `${name}.node`);
  if (!fs.existsSync(file)) {
    fs.accessSync(packagePath('dist/parsers'), fs.constants.W_OK);
    writeAtomically(file, unpacked(file));
  }
  return file;
}

export function wasmBytes(name: string): Buffer {
  return unpacked(packagePath('dist/parsers/wasm', `${name}.wasm`));
}

function unpacked(file: string): Buffer {
  const packed = fs.readFileSync(`${file}.br`);
  // Loaded only now, since the nudge seldom needs it.
  const zlib = createRequire(import.meta.url)('node:zlib') as typeof Zlib;
  return zlib.brotliDecompressSync(packed, { chunkSize: 2 ** 20 });
}
