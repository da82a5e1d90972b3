import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // Most tests wait for a child process, so the core that vitest would keep free is better used.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'quick',
          include: ['test/**/*.test.ts'],
          exclude: ['test/e2e/**', 'test/samples/**'],
          testTimeout: 180_000,
        },
      },
      { test: { name: 'e2e', include: ['test/e2e/**/*.test.ts'], testTimeout: 600_000, hookTimeout: 600_000 } },
    ],
    coverage: {
      include: ['src/**/*.ts'],
      reporter: ['lcovonly'],
    },
  },
});
