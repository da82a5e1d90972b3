// Copies tree-sitter and its grammars into `dist/parsers`. As dependencies they would take 130 MB, and their install
// scripts would call a compiler wherever their prebuilt files do not load.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { brotliCompressSync, constants } from 'node:zlib';
import { noticeOf } from './bundled-licences.mjs';

const ROOT = path.resolve(import.meta.dirname, '..');
const MANIFESTS = ['package.json', 'package-lock.json'].map((file) => path.join(ROOT, 'parsers', file));
const PLATFORM = `${process.platform}-${process.arch}`;

/** Where the packages are installed, and their files packed. Later builds only copy from here. */
const PARSERS_CACHE = path.join(ROOT, 'node_modules/.cache/heal-parsers');
const PACKED = path.join(PARSERS_CACHE, 'packed');
const STAMP = path.join(PARSERS_CACHE, 'stamp');

/** For tests and benchmarks that need one of the packages itself. */
export const requireParser = createRequire(path.join(PARSERS_CACHE, 'package.json'));

/** Changes whenever the parsers do. */
export function parsersId() {
  const hash = createHash('sha256');
  for (const file of [...MANIFESTS, import.meta.filename]) hash.update(fs.readFileSync(file));
  return hash.digest('hex');
}

/** A rolldown plug-in. */
export const parserFiles = {
  name: 'parser-files',
  buildStart() {
    const stamp = `${parsersId()} ${PLATFORM}`;
    if (fs.existsSync(STAMP) && fs.readFileSync(STAMP, 'utf8') === stamp) return;
    install();
    pack();
    fs.writeFileSync(STAMP, stamp);
  },
  writeBundle: ({ dir }) => fs.cpSync(PACKED, path.join(dir, 'parsers'), { recursive: true }),
};

function install() {
  fs.rmSync(PARSERS_CACHE, { recursive: true, force: true });
  fs.mkdirSync(PARSERS_CACHE, { recursive: true });
  for (const file of MANIFESTS) fs.copyFileSync(file, path.join(PARSERS_CACHE, path.basename(file)));
  // The npm that runs this build passes its own flags down, so some are set back.
  const flags = '--prefix=. --global=false --dry-run=false --prefer-offline --no-audit --no-fund --loglevel=error';
  execSync(`npm ci --ignore-scripts --legacy-peer-deps ${flags}`, {
    cwd: PARSERS_CACHE,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}

function pack() {
  const { dependencies } = JSON.parse(fs.readFileSync(MANIFESTS[0], 'utf8'));
  const folders = Object.keys(dependencies).map((name) => path.join(PARSERS_CACHE, 'node_modules', name));
  for (const folder of folders) {
    for (const file of fs.readdirSync(folder, { recursive: true })) packFile(folder, file);
  }
  write('LICENSES.txt', folders.map(noticeOf).join(`\n${'-'.repeat(80)}\n\n`));
}

function packFile(folder, file) {
  const [, platform] = /^prebuilds[\\/]([\w-]+)[\\/][\w-]+\.node$/.exec(file) ?? [];
  if (!platform && !/^[\w-]+\.wasm$/.test(file)) return;
  const bytes = fs.readFileSync(path.join(folder, file));
  // Several grammars' files for linux-arm64 are really for x64.
  if (platform && platformOf(bytes) !== platform) return;
  const name = path.join(platform ?? 'wasm', path.basename(file));
  // This machine's addons are ready to load, so that they serve where the installed folder is read-only.
  if (platform === PLATFORM) write(name, bytes);
  else write(`${name}.br`, brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } }));
}

/** What a binary is for, by its ELF, Mach-O or PE header. */
export function platformOf(bytes) {
  const named = (system, machine, x64, arm64) => `${system}-${{ [x64]: 'x64', [arm64]: 'arm64' }[machine]}`;
  if (bytes.toString('latin1', 0, 4) === '\x7fELF') return named('linux', bytes.readUInt16LE(18), 62, 183);
  if (bytes.readUInt32LE(0) === 0xfeedfacf) return named('darwin', bytes.readUInt32LE(4), 0x1000007, 0x100000c);
  if (bytes.toString('latin1', 0, 2) !== 'MZ') return undefined;
  return named('win32', bytes.readUInt16LE(bytes.readUInt32LE(60) + 4), 0x8664, 0xaa64);
}

function write(name, content) {
  fs.mkdirSync(path.dirname(path.join(PACKED, name)), { recursive: true });
  fs.writeFileSync(path.join(PACKED, name), content);
}
