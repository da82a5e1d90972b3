// The share of files that do not parse in full, by language: node bench/parsing.mjs CHECKOUT…
// It lists each such file with its first bad line. The checkouts are only read, and may be any folders.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'rolldown';

const LIMIT_PERCENT = 0.2;
/** Where projects keep samples for their tests and templates for their generators, many of them invalid on purpose. */
const SAMPLES = /fixture|(^|\/)(testdata|tokenizedata|snapshots?|templates?)\//;

const checkouts = process.argv.slice(2);
if (checkouts.length === 0) throw new Error('Name one or more checkouts.');

// The bundle has to lie two folders down, as the sources do, to find dist/parsers.
const root = path.resolve(import.meta.dirname, '..');
const dir = path.join(root, 'node_modules/.bench-parsing');
const input = { examine: path.join(root, 'src/indexer/examine.ts'), table: path.join(root, 'src/languages/table.ts') };
await build({
  input,
  platform: 'node',
  logLevel: 'silent',
  output: { dir, entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs' },
});
const { examine } = await import(path.join(dir, 'examine.mjs'));
const { languageOf, languageNameOf } = await import(path.join(dir, 'table.mjs'));

function* filesIn(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (entry.isFile()) yield file;
    else if (entry.isDirectory() && !/^(\..*|node_modules|vendor)$/.test(entry.name)) yield* filesIn(file);
  }
}

const totals = new Map();
for (const checkout of checkouts) {
  for (const file of filesIn(checkout)) {
    if (!languageOf(file) || SAMPLES.test(path.relative(checkout, file)) || /[.-]min\.js$/.test(file)) continue;
    const { generated, binary, limit } = await examine(file, 0);
    if (generated || binary || limit?.includes('larger than')) continue;
    const name = languageNameOf(file);
    const total = totals.get(name) ?? totals.set(name, { files: 0, failed: 0 }).get(name);
    total.files++;
    if (limit === undefined) continue;
    total.failed++;
    console.log(`${file}: ${limit}`);
  }
}

for (const [name, { files, failed }] of [...totals].sort()) {
  const percent = (100 * failed) / files;
  console.log(`${name.padEnd(12)} ${failed} of ${files} files, ${percent.toFixed(2)}%`);
  if (percent >= LIMIT_PERCENT) process.exitCode = 1;
}
