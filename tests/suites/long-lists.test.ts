import { expect, test, vi } from 'vitest';
import { checkInMemory } from '../support/memory.js';

vi.mock('../../harness/common/limits.js', async (original) => {
  const module = await original();
  return { ...module, LIMITS: { ...module.LIMITS, walkItems: 80_000 } };
});

const PAGE = 10_000;

function listOf(key, length) {
  return ({ cursor = '0' } = {}) => {
    const start = Number(cursor);
    const items = Array.from({ length: PAGE }, (_, n) => ({ name: `n${start + n}` }));
    return { [key]: items, nextCursor: start + PAGE < length ? String(start + PAGE) : undefined };
  };
}

async function endingsOf(length, options = {}) {
  const handlers = { 'tools/list': listOf('tools', length), 'prompts/list': listOf('prompts', length) };
  const { lists } = await checkInMemory(() => handlers, { only: ['walk/terminates'], ...options });
  return lists.map(({ items, checks: [{ status, message }] }) => ({ items, status, message }));
}

test('two long lists are both read to their end', async () => {
  expect(await endingsOf(70_000)).toMatchObject(Array(2).fill({ items: 70_000, status: 'pass' }));
});

test('once one list has used up the budget, the next is not read as far, and says so', async () => {
  expect(await endingsOf(Number.POSITIVE_INFINITY)).toMatchObject([
    { items: 80_000, status: 'inconclusive' },
    { items: 70_000, status: 'inconclusive', message: expect.stringContaining('another list') },
  ]);
});

test('a budget that the user gives is for each list', async () => {
  const endings = await endingsOf(Number.POSITIVE_INFINITY, { maxPages: 8 });
  expect(endings).toMatchObject(Array(2).fill({ items: 80_000, status: 'inconclusive' }));
});
