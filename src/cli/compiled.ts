// Compiling is a third of the nudge's own time, so V8's bytecode is kept beside the bundle, as Python keeps its .pyc.
// This runs before anything else is loaded, and so imports nothing of heal's.
import { accessSync, constants, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';

type Chunk = (
  exports: object,
  require: (name: string) => unknown,
  module: object,
  filename: string,
  folder: string,
) => void;

/** Runs an entry of the bundle. What it compiles is kept under `packName`, if there is one and the folder is writable. */
export function loadCompiled(entry: string, packName: string | undefined): void {
  // Kept bytecode has no counters for coverage, and bytecode with counters must not be kept.
  if (packName === undefined || process.env.NODE_V8_COVERAGE) return void module.require(`./${entry}`);
  const build = readFileSync(join(__dirname, 'build-id'), 'utf8');
  const pack = join(__dirname, 'compiled', [packName, build, process.version, process.arch].join('-'));
  const bytecode = readPack(pack);
  const chunks = new Map<string, { script: Script; module: { exports: object } }>();

  const load = (name: string): unknown => {
    if (!name.startsWith('./')) return module.require(name);
    const known = chunks.get(name);
    if (known) return known.module.exports;
    const filename = `${__dirname}${name.slice(1)}`;
    const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
    const script = new Script(source, { filename, cachedData: bytecode.get(name) });
    const own = { exports: {} };
    chunks.set(name, { script, module: own });
    (script.runInThisContext() as Chunk)(own.exports, load, own, filename, __dirname);
    return own.exports;
  };

  // By then the functions that this command really calls have been compiled too.
  process.on('exit', () => {
    if ([...chunks.values()].every(({ script }) => script.cachedDataRejected === false)) return;
    try {
      accessSync(__dirname, constants.W_OK);
      for (const [name, { script }] of chunks) bytecode.set(name, script.createCachedData());
      writePack(pack, bytecode);
    } catch {
      // That costs only speed.
    }
  });
  load(`./${entry}`);
}

/** A line of JSON with the names and sizes, and then the bytes. V8 itself rejects what it made under other flags. */
function readPack(pack: string): Map<string, Buffer> {
  try {
    const bytes = readFileSync(pack);
    let end = bytes.indexOf('\n') + 1;
    const sizes = JSON.parse(bytes.toString('utf8', 0, end)) as [string, number][];
    const parts = new Map(sizes.map(([name, size]) => [name, bytes.subarray(end, (end += size))]));
    return end === bytes.length ? parts : new Map();
  } catch {
    return new Map();
  }
}

function writePack(pack: string, bytecode: Map<string, Buffer>): void {
  const sizes = JSON.stringify([...bytecode].map(([name, bytes]) => [name, bytes.length]));
  mkdirSync(dirname(pack), { recursive: true });
  writeFileSync(`${pack}.${process.pid}`, Buffer.concat([Buffer.from(`${sizes}\n`), ...bytecode.values()]));
  renameSync(`${pack}.${process.pid}`, pack);
}
