// `npm run mutate` changes the judges, the history and the verdict in one place at a time, and counts the changes
// that their unit tests notice. Paths are relative to the project. For one file, add `-- --mutate FILE`.
export default {
  mutate: ['suites/**/*.ts', 'harness/history/**/*.ts', 'harness/runner/{verdict,judging}.ts'],
  // Most strings here are prose, whose wording the tests leave free.
  mutator: { excludedMutations: ['StringLiteral'] },
  plugins: [import.meta.resolve('@stryker-mutator/vitest-runner')],
  testRunner: 'vitest',
  vitest: { configFile: 'tests/mutation/vitest.config.ts', related: false },
  concurrency: 1,
  // Stryker would read tsconfig.json and the tests through the TypeScript API, which TypeScript 7 lacks.
  ignorePatterns: ['/tsconfig*.json', '/.cache', '/dist', '/docs'],
  disableTypeChecks: false,
  tempDirName: '.cache/stryker',
  reporters: ['clear-text', 'progress-append-only', 'html', 'json'],
  clearTextReporter: { reportMutants: false, reportTests: false },
  htmlReporter: { fileName: '.cache/mutation.html' },
  jsonReporter: { fileName: '.cache/mutation.json' },
  thresholds: { high: 90, low: 85, break: 85 },
};
