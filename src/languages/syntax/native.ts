// The pinned addon is used without its JavaScript wrapper, which builds a class for every node type at start-up
// and registers a finalizer for every node that it hands out. Together those cost more than the parse.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { once } from '../../system/collections.ts';
import { unlessThrown } from '../../system/errors.ts';
import { addonFile } from './parser-files.ts';
import type { Engine, RawParser, RawTree, Runtime } from './runtime.ts';

interface Addon extends Runtime {
  Parser: new () => Omit<RawParser, 'parse'> & {
    setLanguage(language: object): void;
    parse(read: (offset: number) => string, oldTree: null, bufferSize: number): RawTree | null | undefined;
  };
}

/** Undefined where the addons do not suit this machine. */
export function nativeEngine(packageName: string, member: string | undefined): Engine | undefined {
  const runtime = loadRuntime();
  const grammars = runtime && (loadAddon(packageName) as Record<string, object> | undefined);
  if (!runtime || !grammars) return undefined;
  const parser = new runtime.Parser();
  parser.setLanguage(member ? (grammars[member] as object) : grammars);
  return {
    runtime,
    parser: {
      setTimeoutMicros: (micros) => parser.setTimeoutMicros(micros),
      parse: (text) => parser.parse((offset) => text.slice(offset), null, text.length + 1),
      reset: () => parser.reset(),
    },
  };
}

/** From the text of `/proc/PID/maps`. musl is mapped in an Alpine process even under its glibc compatibility layer. */
export function runsOnGlibc(mappings: string): boolean {
  return /\/libc(\.so\.6|-2\.\d+\.so)/.test(mappings) && !/ld-musl|\/libc\.so$/m.test(mappings);
}

const loadRuntime = once(() => {
  // glibc refuses an addon for another processor or a newer library. musl may accept it, and crash at a later call.
  const isSafe =
    process.platform !== 'linux' || unlessThrown(() => runsOnGlibc(fs.readFileSync('/proc/self/maps', 'latin1')));
  return isSafe ? (loadAddon('tree-sitter') as Addon | undefined) : undefined;
});

function loadAddon(name: string): unknown {
  return unlessThrown(() => createRequire(import.meta.url)(addonFile(name)));
}
