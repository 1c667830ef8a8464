import { defineConfig } from 'vitest/config';

// The runner's own annotations and step summary must not be fed by the runs under test.
const shared = { testTimeout: 60_000, hookTimeout: 120_000, env: { GITHUB_ACTIONS: '', NO_COLOR: '1' } };

/** Tests of pure code, whose files can share one load of it. */
const UNIT = 'tests/{gate,history,judges,proof,runner}/**/*.test.ts';

export default defineConfig({
  test: {
    // Most tests wait on other processes, so more files than cores is faster.
    maxWorkers: 3,
    projects: [
      { test: { ...shared, name: 'unit', include: [UNIT], isolate: false, sequence: { groupOrder: 1 } } },
      {
        test: {
          ...shared,
          name: 'main',
          // These tests start many processes and stay on loopback. Reading extra certificates triples Node's start.
          env: { ...shared.env, NODE_EXTRA_CA_CERTS: '' },
          include: ['tests/**/*.test.ts'],
          exclude: [UNIT, 'tests/{browser,package,interop}/**'],
        },
      },
      ...['browser', 'package', 'interop'].map((name) => ({
        test: { ...shared, name, include: [`tests/${name}/*.test.ts`], testTimeout: 300_000 },
      })),
    ],
  },
});
