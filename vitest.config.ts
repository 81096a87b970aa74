import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/setup.ts'],
    testTimeout: 60_000,
    // Loading and warming up the engine for each file would take longer than the tests.
    isolate: false,
    maxWorkers: Math.min(availableParallelism(), 6),
  },
});
