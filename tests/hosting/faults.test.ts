import { describe, expect, test } from 'vitest';
import { checkClient } from '../../api/index.js';
import { READING_FAULTS } from '../../fixtures/client/faults.js';
import { listAll, listOnce } from '../../fixtures/client/list-all.js';
import { connectTo } from '../../fixtures/client/upstream.js';
import { CHECKS } from '../../suites/index.js';
import { CLI, check, NODE, summarise } from '../support/cli.js';

const inProcess = (read, isModern) => async (url) =>
  (await read(await connectTo(url, isModern))).map(({ name }) => name);
const judged = async (read, isModern, options = {}) =>
  summarise(
    await checkClient({
      client: inProcess(read, isModern),
      seed: 1,
      protocol: isModern ? '2026-07-28' : undefined,
      ...options,
    }),
  );
const idsOf = (role) => CHECKS.filter((each) => each.role === role).map(({ id }) => id);
const passedIn = ({ lists }) => lists[0].checks.filter(({ status }) => status === 'pass').map(({ id }) => id);

describe('the reference client', () => {
  const faults = READING_FAULTS.filter(({ shows }) => shows.client);
  const WARNINGS = ['caps-at-64', 'never-gives-up', 'never-starts-again', 'stops-at-empty-cursor'];

  test('passes every check, and each check has a fault', async () => {
    expect(passedIn(await judged(listAll, true))).toEqual(idsOf('client'));
    expect(new Set(faults.map(({ shows }) => shows.client))).toEqual(new Set(idsOf('client')));
  });

  test.each(faults)('$name brings its finding, with proof and a fix, and no other', async ({ name, read, shows }) => {
    const skip = shows.client === 'client/ends' || name === 'first-page-only' ? [] : ['client/ends'];
    const { findings, result } = await judged(read, name === 'never-starts-again', { skip });
    expect(findings).toEqual({ [shows.client]: WARNINGS.includes(name) ? 'warn' : 'fail' });
    expect(result(shows.client, 'tools/list')).toMatchObject({
      example: expect.any(String),
      exchanges: expect.arrayContaining([expect.anything()]),
    });
  });

  const fault = (name) => faults.find((each) => each.name === name).read;

  test('that reads only page 1 has the checks behind that skipped', async () => {
    const { lists } = await judged(fault('first-page-only'), true);
    expect(lists[0].checks.map(({ status }) => status)).toEqual(['fail', ...Array(6).fill('skip')]);
    expect(lists[0].checks[0].walk).toMatchObject({ ending: 'cut', blocks: [{ firstPage: 1, lastPage: 1, items: 4 }] });
  });

  test('that stops at "" fails in 2026-07-28', async () => {
    expect((await judged(fault('stops-at-empty-cursor'), true, { only: ['client/empty-cursor'] })).findings).toEqual({
      'client/empty-cursor': 'fail',
    });
  });

  test('has its witness shrunk', async () => {
    const { result } = await judged(fault('decodes-cursors'), false, { only: ['client/opaque'] });
    expect(result('client/opaque', 'tools/list').message).toBe('The cursor "+" comes back as " ".');
  });

  test('with a low cap is not accused of anything else', async () => {
    expect((await judged((fetchPage) => listOnce(fetchPage, 5), false)).findings).toEqual({
      'client/long-list': 'warn',
    });
  });
});

describe('the reference gateway', () => {
  const faults = READING_FAULTS.filter(({ shows }) => shows.gateway);
  const gateway = (flags, ...fault) => check([...flags, '--', NODE, CLI, 'sample-gateway', ...fault], {}, 'gateway');

  test('passes, also as a server, and each check has a fault', async () => {
    const run = await gateway([]);
    expect([run.exitCode, run.findings, run.report.runs[0].role]).toEqual([0, {}, 'gateway']);
    expect(passedIn(run)).toEqual(expect.arrayContaining([...idsOf('gateway'), 'walk/terminates', 'forged/rejected']));
    expect(new Set(faults.map(({ shows }) => shows.gateway))).toEqual(new Set(idsOf('gateway')));
  });

  // Each waits long to see that the list stays wrong, so they run side by side.
  test.concurrent.each(faults)('$name brings its finding', async ({ name, shows }) => {
    const { findings } = await gateway(['--only', shows.gateway, '--timeout', '4000'], '--fault', name);
    expect(findings).toEqual({ [shows.gateway]: ['caps-at-64', 'hides-errors'].includes(name) ? 'warn' : 'fail' });
  });
});
