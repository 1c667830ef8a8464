import { defineConfig } from 'vitest/config';

// The runner's own annotations and step summary must not be fed by the runs under test.
const shared = { testTimeout: 60_000, hookTimeout: 120_000, env: { GITHUB_ACTIONS: '', NO_COLOR: '1' } };

export default defineConfig({
  test: {
    // Most tests wait on other processes, so more files than cores is faster.
    maxWorkers: 3,
    projects: [
      {
        test: {
          ...shared,
          name: 'main',
          include: ['tests/**/*.test.ts'],
          exclude: ['tests/{browser,package,interop}/**'],
        },
      },
      ...['browser', 'package', 'interop'].map((name) => ({
        test: { ...shared, name, include: [`tests/${name}/*.test.ts`], testTimeout: 300_000 },
      })),
    ],
  },
});
