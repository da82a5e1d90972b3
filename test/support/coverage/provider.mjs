import fs from 'node:fs';
import path from 'node:path';
import { V8CoverageProvider } from '@vitest/coverage-v8/dist/provider.js';
import { addCounts } from './add-counts.mjs';
import { countsBySource, readDumps } from './bundle-counts.mjs';

export class BundleAwareProvider extends V8CoverageProvider {
  initialize(vitest) {
    super.initialize(vitest);
    // The workers load whichever module this names.
    this.options.provider = 'custom';
    this.dumps = path.join(this.coverageFilesDirectory, 'bundle');
    process.env.HEAL_TEST_DUMPS = this.dumps;
  }

  async clean(...args) {
    await super.clean(...args);
    fs.mkdirSync(this.dumps);
  }

  async generateCoverage({ allTestsRun }) {
    const chunks = readDumps(this.dumps);
    // A file that only a child ran is in the map only if all are.
    const coverage = await super.generateCoverage({ allTestsRun: allTestsRun || chunks.length > 0 });
    const stale = new Set();
    for (const chunk of chunks) {
      for (const { file, text, counts } of await countsBySource(chunk, (file) => file in coverage.data)) {
        if (text === fs.readFileSync(file, 'utf8')) addCounts(coverage.fileCoverageFor(file), counts, text);
        else stale.add(path.relative(this.ctx.config.root, file));
      }
    }
    if (stale.size > 0) {
      this.ctx.logger.warn(`dist/ is older than ${[...stale].join(', ')}: children do not count. Run: npm run build`);
    }
    return coverage;
  }
}
