// What is mutated, and the quick tests that must notice. Paths are relative to the project.
const PARTS = {
  judges: {
    sources: ['suites/**/*.ts', 'harness/history/**/*.ts', 'harness/runner/{verdict,judging}.ts'],
    tests: 'tests/{history,judges,runner}/**/*.test.ts',
  },
  inference: {
    sources: ['harness/inference/{referee,guessers}/**/*.ts', 'harness/inference/forms/{lines,pattern}.ts'],
    tests: 'tests/inference/**/*.test.ts',
  },
};

const { PART } = process.env;
if (PART && !Object.hasOwn(PARTS, PART)) throw new Error(`PART must be ${Object.keys(PARTS).join(' or ')}.`);

export const chosenParts = PART ? [PARTS[PART]] : Object.values(PARTS);
