import { expect, onTestFinished, test, vi } from 'vitest';
import { CallBudget, OutOfCalls } from '../../harness/settings/call-budget.js';

const { pauses } = vi.hoisted(() => ({ pauses: [] }));
vi.mock('../../harness/common/time.js', () => ({ sleep: async (ms) => pauses.push(ms) }));

/** How many calls the tool gets before it is refused one. */
function drain(budget, tool = 'a') {
  const before = budget.spent;
  expect(() => {
    while (budget.spent < 1000) budget.spend(tool);
  }).toThrow(OutOfCalls);
  return budget.spent - before;
}

test.each([
  [{ quick: true }, 59],
  [{ explore: true }, 630],
  [{ quick: true, maxCalls: 7 }, 7],
  [{}, Number.POSITIVE_INFINITY],
])('with %j, two paging tools and three others have %d calls', (options, calls) => {
  const budget = new CallBudget(options);
  budget.grant(1, 3);
  budget.grant(1);
  expect(budget.left).toBe(calls);
});

test('work within a part of the budget leaves the rest, also if it fails', async () => {
  const budget = new CallBudget({ maxCalls: 30 });
  expect(await budget.within(10.5, async () => drain(budget))).toBe(10);
  await expect(budget.within(0, async () => budget.spend('a'))).rejects.toThrow(OutOfCalls);
  expect(drain(budget)).toBe(20);
});

async function sharesOf(maxCalls, tools, spend = drain) {
  const budget = new CallBudget({ maxCalls });
  const batches = [];
  await budget.divide(tools, String, async (batch) =>
    batches.push(batch.map((tool) => `${tool}${spend(budget, tool)}`)),
  );
  return batches.map((batch) => batch.join(' '));
}

test('each tool has an equal share, which its queries have in common', async () => {
  expect(await sharesOf(20, ['a', 'a', 'b'])).toEqual(['a10 a0 b10']);
});

test('a small budget goes to a few tools at a time, and what they leave goes to the next', async () => {
  const spendOne = (budget, tool) => budget.spend(tool) ?? budget.leftFor(tool);
  expect(await sharesOf(12, ['a', 'b', 'c'])).toEqual(['a6 b6', 'c0']);
  expect(await sharesOf(12, ['a', 'b', 'c'], spendOne)).toEqual(['a5 b5', 'c9']);
});

test('the advice gives a number, and says whether there is a limit to raise', () => {
  const adviceOf = (options, checks) => {
    const budget = new CallBudget(options);
    budget.grant(2, 1);
    return budget.adviceFor(checks);
  };
  expect(adviceOf({ maxCalls: 5 }, 'main')).toBe('Raise --max-calls to 110.');
  expect(adviceOf({ quick: true }, 'all')).toBe('Give --max-calls 610.');
});

test.each([
  [4, [250, 500]],
  [undefined, []],
])('at the rate %s, three calls at once wait about %j ms, and are counted once', async (callRate, expected) => {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(1000);
  onTestFinished(() => clock.mockRestore());
  const budget = new CallBudget({ callRate });
  await Promise.all([1, 2, 3].map(() => budget.depart()));
  expect([pauses.splice(0).map((ms) => Math.floor(ms / 50) * 50), budget.takeCount(), budget.takeCount()]).toEqual([
    expected,
    3,
    0,
  ]);
});
