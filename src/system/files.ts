import fs from 'node:fs';
import path from 'node:path';
import { declaredCodec } from './declared-encoding.ts';
import { errnoOf, unlessThrown } from './errors.ts';

/** Readers see the old content or the new, never a part. An existing file keeps its mode, and a link its target. */
export function writeAtomically(file: string, content: string | Uint8Array, mode?: number): void {
  const existing = statIfPresent(file);
  const destination = existing ? fs.realpathSync(file) : file;
  const draft = `${destination}.${process.pid}.tmp`;
  fs.mkdirSync(path.dirname(destination), { recursive: true });
  try {
    fs.writeFileSync(draft, content);
    const wantedMode = mode ?? existing?.mode;
    if (wantedMode !== undefined) fs.chmodSync(draft, wantedMode);
    fs.renameSync(draft, destination);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}

/** Follows links. */
export function statIfPresent(file: string): fs.Stats | undefined {
  return statBy(fs.statSync, file);
}

/** Does not follow a link, so it also finds one that dangles. */
export function entryAt(file: string): fs.Stats | undefined {
  return statBy(fs.lstatSync, file);
}

function statBy(stat: fs.StatSyncFn, file: string): fs.Stats | undefined {
  try {
    return stat(file, { throwIfNoEntry: false });
  } catch (error) {
    if (['ENOTDIR', 'ELOOP', 'ENAMETOOLONG'].includes(errnoOf(error) ?? '')) return undefined;
    throw error;
  }
}

/** Undefined unless this user has the access that `mode` asks for. */
export function statIfAllowed(file: string, mode: number): fs.Stats | undefined {
  return unlessThrown(() => {
    fs.accessSync(file, mode);
    return fs.statSync(file);
  });
}

export function realPathIfPresent(file: string): string | undefined {
  return fs.existsSync(file) ? fs.realpathSync.native(file) : undefined;
}

/** Empty where there is no folder. */
export function namesInFolder(folder: string): string[] {
  return statIfPresent(folder)?.isDirectory() ? fs.readdirSync(folder) : [];
}

/** Undefined unless it is a regular file: opening a pipe would wait forever. */
export function readBytesIfPresent(file: string): Buffer | undefined {
  return statIfPresent(file)?.isFile() ? fs.readFileSync(file) : undefined;
}

export function readTextIfPresent(file: string): string | undefined {
  const bytes = readBytesIfPresent(file);
  return bytes && decodeText(bytes, file);
}

export function readTextOrEmpty(...segments: string[]): string {
  return readTextIfPresent(path.join(...segments)) ?? '';
}

/** Empty when the file is missing, unreadable or no JSON object. */
export function readJson<Value extends object>(file: string): Partial<Value> {
  return Object(unlessThrown(() => JSON.parse(readTextOrEmpty(file)))) as Partial<Value>;
}

/** `file` is relative to `folder`. */
export function readTextIn(folder: string, file: string): string | undefined {
  return readTextIfPresent(path.join(folder, file));
}

const decoders: Record<string, InstanceType<typeof TextDecoder>> = {};

/** UTF-8, unless a byte order mark or Python's own declaration says otherwise. The mark is dropped. */
export function decodeText(bytes: Uint8Array, file = ''): string {
  const declared = declaredCodec(file, bytes);
  if (declared) return declared.decode(bytes);
  const encoding = encodingOf(bytes);
  return (decoders[encoding] ??= new TextDecoder(encoding)).decode(bytes);
}

export function encodingOf(bytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8';
}

/** The first and the last are 1-based. */
export function textOfLines(text: string, [first, last]: readonly [number, number] = [1, Infinity]): string {
  return text
    .split('\n')
    .slice(first - 1, last)
    .join('\n');
}

export function splitLines(text: string): string[] {
  return text.split(/\r?\n/);
}

export function eolOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}
