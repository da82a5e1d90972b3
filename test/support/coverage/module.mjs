// vitest's own V8 coverage, which sees only its workers, and with it what the built bundle runs in their children.
import path from 'node:path';
import v8 from '@vitest/coverage-v8';

const PRELOAD = `--require ${JSON.stringify(path.join(import.meta.dirname, 'record.cjs'))}`;

export default {
  ...v8,
  /** Runs in each worker, whose children inherit its environment. */
  startCoverage(options) {
    const { NODE_OPTIONS = '' } = process.env;
    if (!NODE_OPTIONS.includes(PRELOAD)) process.env.NODE_OPTIONS = `${NODE_OPTIONS} ${PRELOAD}`.trim();
    return v8.startCoverage(options);
  },
  async getProvider() {
    const { BundleAwareProvider } = await import('./provider.mjs');
    return new BundleAwareProvider();
  },
};
