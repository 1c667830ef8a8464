import { defineConfig } from 'vitest/config';

// The code under test is pure, so the files can share one load of it.
export default defineConfig({ test: { include: ['tests/{history,judges,runner}/**/*.test.ts'], isolate: false } });
