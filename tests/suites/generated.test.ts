import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkPager, correctPagers, faultyPagers, INJECTED } from '../support/pagers.js';

// `npm run soak` raises the count.
const numRuns = Number(process.env.PAGERS ?? 120);
const seed = Number(process.env.PAGER_SEED ?? 2026);
const timeout = 60_000 + numRuns * 1000;

async function mistakesAmong(specs, expected) {
  const mistakes = [];
  for (const spec of specs) {
    const { findings, errors, lists } = await checkPager(spec);
    if (errors.length > 0 || JSON.stringify(findings) !== JSON.stringify(expected(spec))) {
      const said = lists[0]?.checks
        .filter(({ id }) => findings[id])
        .map(({ id, status, message }) => `${id} ${status}: ${message}`);
      mistakes.push(JSON.stringify({ said, errors, spec }));
    }
  }
  if (process.env.PAGERS)
    console.log(`${specs.length - mistakes.length} of ${specs.length} right\n${mistakes.join('\n')}`);
  return mistakes;
}

test('no correct pager gets a finding', { timeout }, async () => {
  expect(await mistakesAmong(fc.sample(correctPagers, { seed, numRuns }), () => ({}))).toEqual([]);
});

test('a pager with one fault gets that very finding, and no other', { timeout }, async () => {
  const specs = fc.sample(faultyPagers, { seed, numRuns });
  expect(await mistakesAmong(specs, ({ fault }) => Object.fromEntries([INJECTED[fault]]))).toEqual([]);
});
