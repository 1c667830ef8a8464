import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { check, cli, processMarker, scratch, shop, summarise, testServer } from '../support/cli.js';

const unruly = (...args) => testServer('unruly', ...args);

describe.concurrent('a broken server ends in exit 2 with the cause, and leaves no process', () => {
  test.for([
    ['exits-at-start', /exited with code 3[\s\S]*│ Error: DATABASE_URL is not set/],
    ['mute', /Cannot connect: the server gave no answer within 2500 ms/],
    ['never-answers', /On prompts\/list, the server gave no answer within 300 ms/],
    ['exits-midway', /exited with code 7 during the run/],
    ['endless-line', /larger than the limit of 64 MiB/],
    ['drips', /gave no answer within 300 ms/],
    ['floods-notifications', /gave no answer within 300 ms/],
    ['floods-stderr', /gave no answer within 300 ms[\s\S]*│ noise/],
    ['wrong-ids', /replied with the id "other", which no request had/],
    ['repeated-ids', /sent a second reply with the id/],
    ['invalid-utf8', /not valid UTF-8/],
    ['deep-json', /nested deeper than the limit of 500 levels/],
  ])('%s', async ([mode, cause], { expect }) => {
    const { marker, survivors } = processMarker();
    const waits = String(cause).includes('no answer');
    const limits = waits ? ['--timeout', '300', ...(mode === 'mute' ? ['--start-timeout', '2500'] : [])] : [];
    const { exitCode, text } = await check([...limits, '--', ...unruly(mode, marker)]);
    expect(text).toMatch(cause);
    expect(text).not.toMatch(/\n\s+at |internal error/);
    expect(exitCode).toBe(2);
    expect(survivors()).toEqual([]);
  });
});

test('a missing command or folder is named', async () => {
  expect(await check(['--', 'no-such-command-here'])).toMatchObject({
    exitCode: 2,
    text: expect.stringContaining('"no-such-command-here" was not found'),
  });
  expect(await check(['--cwd', '/no/such/folder', '--', ...shop()])).toMatchObject({
    exitCode: 2,
    text: expect.stringContaining('/no/such/folder'),
  });
});

test('what was found before a server failed is still reported', async () => {
  const { result } = await check(['--', ...unruly('exits-midway')]);
  expect(result('walk/no-duplicates', 'prompts/list').status).toBe('pass');
});

describe('an odd but usable server passes', () => {
  test.each(['silent-on-discover', 'dies-on-discover', 'dies-after-discover', 'null-error-ids'])('%s', async (mode) => {
    expect(await check(['--', ...unruly(mode)])).toMatchObject({
      exitCode: 0,
      findings: {},
      lists: [{ pages: 3, items: 7 }],
    });
  });

  test('one that works through a queue does not time out on ours', async () => {
    expect(await check(['--runs', '40', '--timeout', '700', '--', ...unruly('one-at-a-time')])).toMatchObject({
      exitCode: 0,
      findings: {},
    });
  });

  test('lines that are not JSON-RPC are noted', async () => {
    const { exitCode, report } = await check(['--', ...unruly('logs-to-stdout')]);
    expect(exitCode).toBe(0);
    expect(report.runs[0].notes).toEqual([expect.stringContaining('Listening on stdio')]);
  });
});

describe('eras', () => {
  const revisions = async (...args) =>
    (await check(['--only', 'walk/terminates', ...args])).report.runs.map((run) => run.protocolVersion);

  test('are found without being told', async () => {
    expect(await revisions('--', ...shop())).toEqual(['2025-11-25']);
    expect(await revisions('--', ...shop('--era', 'modern'))).toEqual(['2026-07-28']);
    expect(await revisions('--', ...shop('--era', 'dual'))).toEqual(['2026-07-28', '2025-11-25']);
    expect(await revisions('--', ...unruly('only-2024'))).toEqual(['2024-11-05']);
  });

  test.each(['2025-06-18', '2025-03-26', '2024-11-05'])('%s can be pinned', async (revision) => {
    expect(await revisions('--protocol', revision, '--', ...shop('--era', 'dual'))).toEqual([revision]);
  });

  test('a pinned revision that the server lacks is an error', async () => {
    expect(await check(['--protocol', '2026-07-28', '--', ...shop()])).toMatchObject({
      exitCode: 2,
      text: expect.stringContaining('2026-07-28'),
    });
  });
});

test('a crash is traced to its cursor, even if it comes after the reply', async () => {
  const late = await check(['--', ...unruly('crashes-after-reply')]);
  expect(late.findings).toEqual({ 'forged/survives': 'fail' });

  const long = await check(['--', ...unruly('long-cursor-crashes')]);
  expect(long.findings).toEqual({ 'forged/survives': 'fail' });
  const length = Number(
    /\(([\d,]+) characters\)/.exec(long.result('forged/survives', 'prompts/list').message)[1].replace(',', ''),
  );
  expect(length).toBeGreaterThan(4096);
  expect(length).toBeLessThan(65_536);
});

test.each([
  ['directly', (words) => words],
  ['behind sh -c', (words) => ['sh', '-c', `${words.join(' ')}; true`]],
  ['behind npx', (words) => ['npx', '--offline', '--call', words.join(' ')]],
])('Ctrl-C writes the partial report and ends a server that ignores SIGTERM, started %s', async (_how, wrap) => {
  const { file } = scratch();
  const { marker, survivors } = processMarker();
  const running = cli([
    '--json',
    file('run.json'),
    '--skip',
    'walk/no-gaps',
    '--',
    ...wrap(unruly('stubborn', file('sign'), marker)),
  ]);
  await vi.waitFor(() => expect(existsSync(file('sign'))).toBe(true), 30_000);
  running.kill('SIGINT');
  const { exitCode, stdout } = await running;

  expect(exitCode).toBe(130);
  expect(stdout).toContain('interrupted');
  const report = JSON.parse(readFileSync(file('run.json'), 'utf8'));
  expect(report).toMatchObject({ interrupted: true, verdict: 'inconclusive', errors: [] });
  expect(summarise(report).result('walk/terminates', 'prompts/list').status).toBe('pass');
  expect(survivors()).toEqual([]);
});
