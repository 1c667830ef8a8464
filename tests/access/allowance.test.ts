import { expect, test, vi } from 'vitest';
import { Allowance } from '../../harness/tools/allowance.js';

const clock = vi.hoisted(() => ({ now: 0 }));
vi.mock('../../harness/common/time.js', () => ({ sleep: async (ms) => (clock.now += ms) }));

const TIMEOUT = 10_000;

/** Pages 1 and 2 have been served. From then on, `refuses` decides. */
async function servedThen(refuses) {
  clock.now = 0;
  const [sent, notes] = [[], []];
  const context = { settings: { timeout: TIMEOUT }, inbox: { note: (_key, text) => notes.push(text) } };
  const allowance = new Allowance(context, ({ refusal }) => refusal);
  async function ask(key, { isForged = false, rule = refuses } = {}) {
    const { reply } = await allowance.send(
      { billedTo: 'rows', key, isFirstPage: key === 1, isForged },
      async (call) => {
        sent.push(call.key);
        return { reply: { kind: 'result', refusal: rule(call.key) ? `Kontingent ${sent.length}` : undefined } };
      },
    );
    return reply.refusal === undefined ? 'served' : 'refused';
  }
  for (const key of [1, 2]) await ask(key, { rule: () => false });
  sent.length = 0;
  return { ask, sent, notes };
}

test('a call that has worked is sent again once the first page is served, whatever the refusal said', async () => {
  const { ask, sent, notes } = await servedThen(() => clock.now < 2000);
  expect(await ask(2)).toBe('served');
  expect([sent[0], new Set(sent.slice(1, -1)), sent.at(-1)]).toEqual([2, new Set([1]), 2]);
  expect(notes).toEqual([expect.stringContaining('--call-rate')]);
});

test('a refusal stands if the first page is still served', async () => {
  const { ask, sent } = await servedThen((key) => key === 2);
  expect([await ask(2), sent, clock.now]).toEqual(['refused', [2, 1], 0]);
});

test('a call that never worked costs no control', async () => {
  const { ask, sent } = await servedThen(() => true);
  expect([await ask(3), sent]).toEqual(['refused', [3]]);
});

test('but it waits too if it is refused in the words of an earlier pause', async () => {
  let until = 1000;
  const { ask } = await servedThen(() => clock.now < until);
  await ask(2);
  until = clock.now + 1000;
  expect(await ask(3)).toBe('served');
});

test('a server that never comes back is waited for once', async () => {
  const { ask, sent, notes } = await servedThen(() => true);
  expect([await ask(2), clock.now, notes]).toEqual(['refused', 3 * TIMEOUT, []]);
  sent.length = 0;
  expect([await ask(2), sent, clock.now]).toEqual(['refused', [2], 3 * TIMEOUT]);
});

test('the wait is short after a forged position, whose harm it may be', async () => {
  const { ask } = await servedThen(() => true);
  await ask('garbage', { isForged: true });
  expect([await ask(2), clock.now]).toEqual(['refused', TIMEOUT / 2]);
});
