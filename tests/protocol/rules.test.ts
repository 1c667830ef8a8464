import { describe, expect, test, vi } from 'vitest';
import { sleep } from '../../harness/common/time.js';
import { checkInMemory, invalid } from '../support/memory.js';
import { has, itemsBy, paged } from './support.js';

// The pauses are counted, and not waited out.
vi.mock('../../harness/common/time.js', async (original) => ({ ...(await original()), sleep: vi.fn(async () => {}) }));

const prompts = paged('prompts', itemsBy('name', 'abcde'));
const checkPrompts = (list) => checkInMemory(() => ({ 'prompts/list': list }), { era: 'modern', runs: 5 });

test.each([
  ['ttlMs', 1500, {}],
  ['ttlMs', 1.5, { 'cache/hints': 'fail' }],
  ['ttlMs', '1500', { 'cache/hints': 'fail' }],
  ['resultType', undefined, { 'cache/hints': 'fail' }],
])('a page whose %s is %j has the findings %j', async (key, value, findings) => {
  expect((await checkPrompts((params) => ({ ...prompts(params), [key]: value }))).findings).toEqual(findings);
});

describe('a bad cursor', () => {
  const MUST = { level: 'MUST', url: has('/2025-11-25/basic/utilities/tasks') };
  const internalError = () => invalid('Oops', -32603);

  test('that gets another code fails tasks/list by a MUST, and only warns on other lists', async () => {
    const { lists } = await checkInMemory(() => ({
      'prompts/list': paged('prompts', itemsBy('name', 'abc'), internalError),
      'tasks/list': paged('tasks', itemsBy('taskId', 'abc'), internalError),
    }));
    const results = lists.map(({ checks }) => checks.find(({ id }) => id === 'forged/error-code'));
    expect(results).toMatchObject([
      { status: 'warn', basis: undefined },
      { status: 'fail', basis: MUST },
    ]);
  });

  test('that is served fails tasks/list by a MUST', async () => {
    const tasks = paged('tasks', itemsBy('taskId', 'abc'));
    const run = await checkInMemory(() => ({ 'tasks/list': (params) => tasks(params?.cursor === '2' ? params : {}) }));
    expect(run.result('forged/rejected')).toMatchObject({ status: 'fail', basis: MUST });
  });

  const rows = paged('rows', itemsBy('id', 'abcde'), internalError);
  const inputSchema = { type: 'object', properties: { cursor: { type: 'string' } } };
  test.each([
    ['forged/error-code', 'warn', rows],
    ['forged/rejected', 'fail', ({ cursor }) => rows(['2', '4'].includes(cursor) ? { cursor } : {})],
  ])('is a finding of %s on a tool by our own rule, with advice to use isError', async (id, status, search) => {
    const server = () => ({
      'tools/list': paged('tools', [{ name: 'search', inputSchema, annotations: { readOnlyHint: true } }]),
      'tools/call': (params) => ({ content: [], structuredContent: search(params.arguments) }),
    });
    const run = await checkInMemory(server, { tools: [{ name: 'search' }] });
    expect(run.result(id)).toMatchObject({ status, basis: { level: 'own' }, advice: has('isError') });
  });
});

describe('input_required', () => {
  const required = (more) => ({ resultType: 'input_required', requestState: 'one', ...more });

  test('with only a requestState is sent again with that state and the same cursor', async () => {
    const { findings, errors, lists } = await checkPrompts((params) => {
      if (params.requestState === 'two') return prompts(params);
      return required(params.requestState === 'one' ? { requestState: 'two', inputRequests: {} } : {});
    });
    expect([findings, errors, lists[0].pages, lists[0].items]).toEqual([{}, [], 3, 5]);
  });

  test.each([
    ['only a requestState', {}, true],
    ['a request for input', { inputRequests: { name: { method: 'elicitation/create' } } }, false],
  ])('with %s: whether 250 ms pass before the next round', async (_name, more, waits) => {
    sleep.mockClear();
    let resent = 0;
    await checkPrompts((params) => (params.requestState ? ++resent && prompts(params) : required(more)));
    expect([sleep.mock.calls.filter(([ms]) => ms === 250).length, resent > 0]).toEqual([resent, waits]);
  });

  test.each([
    ['asks for input is not sent again', { inputRequests: { name: { method: 'elicitation/create' } } }, false],
    ['never ends is given up', {}, true],
  ])('that %s, and accuses nobody', async (_name, more, isResent) => {
    const states = [];
    const { findings, errors } = await checkPrompts(({ requestState }) => states.push(requestState) && required(more));
    expect([findings, errors, states.includes('one')]).toEqual([{}, [has('asked for input')], isResent]);
  });
});
