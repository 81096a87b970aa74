import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/setup.ts'],
    testTimeout: 60_000,
    // Loading and warming up the engine for each file would take longer than the tests.
    isolate: false,
    // Node loads all but the tests itself: in Vitest's module runner, each use of an import is a call.
    execArgv: ['--import', 'tsx'],
    server: { deps: { external: [/^(?!.*\/test\/).*\.ts$/] } },
    maxWorkers: Math.min(availableParallelism(), 6),
  },
});
