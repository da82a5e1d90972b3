import { createHash } from 'node:crypto';
import { chmodSync, readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { build, defineConfig } from 'rolldown';
import { bundledLicences, licencesOf } from './scripts/bundled-licences.mjs';
import { parserFiles, parsersId } from './scripts/parsers.mjs';

/** A `*.entry.ts` file runs as a thread or process of its own, so it becomes `dist/<name>.cjs`. */
const entries = readdirSync('src', { recursive: true })
  .filter((file) => file.endsWith('.entry.ts'))
  .map((file) => [path.basename(file, '.entry.ts'), path.join('src', file)]);

/** Names this build by its content, so that a cache is read only by the code that wrote it. */
const buildId = {
  name: 'build-id',
  generateBundle(_, chunks) {
    const hash = createHash('sha256').update(parsersId());
    for (const name of Object.keys(chunks).sort()) hash.update(chunks[name].code ?? '');
    this.emitFile({ type: 'asset', fileName: 'build-id', source: hash.digest('hex').slice(0, 16) });
  },
};

/** Files in other languages run from `dist/`, with the machine's own tools. */
const scriptFiles = {
  name: 'script-files',
  buildStart() {
    for (const file of readdirSync('src', { recursive: true }).filter((name) =>
      /\.(py|pl|pm|java|gradle)$/.test(name),
    )) {
      this.emitFile({ type: 'asset', fileName: path.basename(file), source: readFileSync(path.join('src', file)) });
    }
    // A folder of Go is a package.
    for (const file of readdirSync('src', { recursive: true }).filter((name) => name.endsWith('.go'))) {
      const fileName = ['go', ...file.split(path.sep).slice(-2)].join('/');
      this.emitFile({ type: 'asset', fileName, source: readFileSync(path.join('src', file)) });
    }
  },
};

/** The script and styles that `heal report` writes into its page, as `dist/report.js` and `dist/report.css`. */
const reportPage = {
  name: 'report-page',
  async buildStart() {
    const page = 'src/output/report/page';
    const postBanner = (chunk) => `/*! This script includes:\n\n${licencesOf([chunk])}*/`;
    const { output } = await build({
      input: `${page}/main.ts`,
      write: false,
      output: { format: 'iife', minify: true, postBanner },
    });
    const styles = readdirSync(`${page}/styles`).map((file) => readFileSync(`${page}/styles/${file}`, 'utf8'));
    this.emitFile({ type: 'asset', fileName: 'report.js', source: output[0].code });
    this.emitFile({ type: 'asset', fileName: 'report.css', source: styles.join('') });
  },
};

/** rolldown gives each chunk its own copy of a built-in module's every property, which costs the nudge 3 ms. */
const plainBuiltins = {
  name: 'plain-builtins',
  renderChunk: (code) => ({
    code: code.replace(/^(node_\w+) = [\w$.]*__toESM\(\1(, 1)?\);$/gm, '$1 = { __proto__: $1, default: $1 };'),
    // No line moves, so the source map stays right.
    map: null,
  }),
};

/** npm sets this mode only when it links the command, so a later build would leave a linked clone unable to run. */
const executableCommand = {
  name: 'executable-command',
  writeBundle: ({ dir }) => chmodSync(path.join(dir, 'heal.cjs'), 0o755),
};

export default defineConfig({
  plugins: [plainBuiltins, scriptFiles, parserFiles, reportPage, bundledLicences, buildId, executableCommand],
  input: Object.fromEntries(entries),
  platform: 'node',
  external: ['yaml'],
  // Its main file loads the others in a way that no bundler follows.
  resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
  logLevel: 'warn',
  output: {
    dir: 'dist',
    cleanDir: true,
    // CommonJS starts sooner than ES modules, and the nudge is measured in milliseconds.
    format: 'cjs',
    dynamicImportInCjs: false,
    strict: true,
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
    // The nudge and `status` need all of these, and each chunk is another file to load.
    codeSplitting: { groups: [{ name: 'system', test: /src[\\/]system[\\/](errors|files|paths|scope|wording)\.ts$/ }] },
    // For this repository's own coverage. The maps are not published, and no chunk names its map.
    sourcemap: 'hidden',
    comments: { jsdoc: false },
  },
});
