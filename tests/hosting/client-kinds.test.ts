import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { checkClient } from '../../api/index.js';
import { inProject, NODE, summarise } from '../support/cli.js';
import { connect, drain } from './programs/upstream.mjs';
import { stateFiles } from './state-files.js';

const FOR_EVER = new Promise(() => {});
const stateOf = stateFiles();
const namesOf = (lists) => lists.flat().map(({ name }) => name);

/** The verdict, and each check that did not pass. None of these clients speaks 2026-07-28. */
async function judged(options) {
  const report = await checkClient({ seed: 1, runs: 3, skip: ['client/recovers'], ...options });
  const others = summarise(report).lists.flatMap(({ method, checks }) =>
    checks.filter(({ status }) => status !== 'pass').map(({ id, status }) => `${method} ${id} ${status}`),
  );
  return { outcome: [report.verdict, ...others], report };
}

const inProcess = (list, options = {}) =>
  judged({ client: async (url) => namesOf(await list((await connect(url)).call, url)), ...options });

const asProcess = (kind, options = {}, placeholder = '{url}') =>
  judged({
    command: NODE,
    args: [inProject('tests/hosting/programs/client.mjs'), kind, placeholder],
    env: { LOCK: stateOf(kind) },
    ...options,
  });

test.each([
  [
    'opens a test session first',
    async (call, url) => {
      await call('tools/list', {});
      await sleep(300);
      return drain((await connect(url)).call);
    },
  ],
  [
    'polls page 1 many times before it walks',
    async (call) => {
      for (let polls = 0; polls < 10; polls++) await call('tools/list', {});
      return drain(call);
    },
  ],
  [
    'begins each of two walks with ""',
    async (call) => {
      await call('tools/list', { cursor: '' });
      return drain(call, 'tools', { opening: '' });
    },
  ],
  ['reconnects for each request', (_, url) => drain(async (...request) => (await connect(url)).call(...request))],
  [
    'asks for its lists side by side',
    (call) => Promise.all(['tools', 'prompts', 'resources'].map((key) => drain(call, key))),
  ],
  [
    'walks one list three times at once',
    (call) => Promise.all([1, 2, 3].map(() => drain(call, 'tools', { mostPages: 700 }))),
  ],
])('a client that %s passes every check', async (_kind, list) => {
  expect((await inProcess(list)).outcome).toEqual(['pass']);
});

// The rest spend most of their time waiting, so they run side by side.
test.concurrent.each(['holds-a-lock', 'prints-late-and-stays'])('the client %s passes every check', async (kind) => {
  expect((await asProcess(kind, { concurrency: 8, timeout: 6000 })).outcome).toEqual(['pass']);
});

test.concurrent('a client that starts a stdio server for each request passes', async () => {
  const only = ['client/empty-cursor', 'client/keeps'];
  expect((await asProcess('starts-a-server-for-each-request', { only }, '{command...}')).outcome).toEqual(['pass']);
});

test.concurrent('a slow client that never ends is not accused, and is spared most of the long lists', async () => {
  const slowly = (call) => drain(call, 'tools', { between: () => sleep(400) }).then(() => FOR_EVER);
  const { outcome, report } = await inProcess(slowly, { timeout: 4000, concurrency: 8 });
  expect(outcome).toEqual(['pass', ...['keeps', 'long-list', 'ends'].map((name) => `tools/list client/${name} skip`)]);
  expect(summarise(report).result('client/long-list', 'tools/list').message).toContain('too slow to tell');
});

test.concurrent('a client that is busy with other requests between two pages has not stopped', async () => {
  const readingEach = (call) => {
    const between = async (resources) => {
      for (const { uri } of resources) await sleep(500).then(() => call('resources/read', { uri }));
    };
    return drain(call, 'resources', { between });
  };
  expect((await inProcess(readingEach, { timeout: 3000, only: ['client/empty-cursor'] })).outcome).toEqual(['pass']);
});

test.concurrent('a fault in one list is not charged to another that was read beside it', async () => {
  const trimming = (call) => (method, params) => call(method, { cursor: params.cursor?.trim() });
  const both = (call) => Promise.all([drain(trimming(call)), drain(call, 'prompts', { between: () => sleep(30) })]);
  const { outcome } = await inProcess(both, { only: ['client/opaque'] });
  expect(outcome.filter((each) => each.endsWith('fail'))).toEqual(['fail', 'tools/list client/opaque fail']);
});

test.concurrent('a cap on items is a warning about long lists, and no other finding', async () => {
  const upTo30 = async (call) => {
    const tools = [];
    const between = (page) => tools.push(...page) >= 30 && Promise.reject(new Error('Too many tools'));
    return drain(call, 'tools', { between });
  };
  const { report } = await inProcess(upTo30, { runs: 30 });
  expect(summarise(report).findings).toEqual({ 'client/long-list': 'warn' });
});

test.concurrent('a client that lists only at its first start gets no verdict', async () => {
  const { report } = await asProcess('leaves-its-lock');
  expect([report.verdict, summarise(report).findings, report.errors]).toMatchObject([
    'inconclusive',
    {},
    [{ message: expect.stringContaining('Started again'), detail: expect.stringContaining('EEXIST') }],
  ]);
});

test.concurrent.each([
  ['takes them all is started once for all the hard pages', 1000, 6],
  ['can take each list, and not all in a row, is not accused', 100, 8],
])('a client that %s', async (_kind, mostPages, expectedStarts) => {
  let starts = 0;
  const { outcome } = await inProcess((call) => ++starts && drain(call, 'tools', { mostPages }));
  expect([outcome, starts]).toEqual([['pass'], expectedStarts]);
});

test.concurrent('a client that only stops at a cursor which it has seen is still shown an endless list', async () => {
  const untilRepeat = (call) => {
    const seen = new Set();
    const once = (method, params) => {
      if (seen.has(params.cursor)) throw new Error('The cursor came again');
      seen.add(params.cursor);
      return call(method, params);
    };
    return drain(once, 'tools', { mostPages: Number.POSITIVE_INFINITY });
  };
  const { report } = await inProcess(untilRepeat, { only: ['client/ends'] });
  expect(summarise(report).result('client/ends', 'tools/list')).toMatchObject({
    status: 'warn',
    message: expect.stringContaining('never ends'),
  });
});
