import { expect, test } from 'vitest';
import { checkGateway } from '../../api/index.js';
import { inProject, NODE, processMarker, summarise } from '../support/cli.js';
import { stateFiles } from './state-files.js';

/** Each of these starts a gateway and two upstreams about ten times, and spends most of its time waiting. */
const LONG_TEST = { timeout: 180_000, concurrent: true };
const stateOf = stateFiles();

async function judged(kind, { overHttp = false, ...options } = {}) {
  const { marker, survivors } = processMarker();
  const report = await checkGateway({
    command: NODE,
    args: [inProject('tests/hosting/programs/gateway.mjs'), kind, '{config}', overHttp ? '{port}' : '', marker],
    url: overHttp ? 'http://127.0.0.1:{port}/mcp' : undefined,
    env: { STATE: stateOf(kind) },
    seed: 1,
    runs: 3,
    ...options,
  });
  expect(survivors()).toEqual([]);
  const { findings, result } = summarise(report);
  return { report, findings, resultOf: (id) => result(id, 'tools/list') };
}

test.each([
  ['is-empty-at-first', { overHttp: true, concurrency: 8 }],
  ['fails-at-first', { overHttp: true, concurrency: 8 }],
  ['adds-its-second-upstream-late', { concurrency: 8 }],
  ['cuts-new-pages', {}],
  ['caches', {}],
  ['holds-a-lock', {}],
])('the gateway that %s passes', LONG_TEST, async (kind, options) => {
  const { report, findings, resultOf } = await judged(kind, options);
  expect([report.verdict, report.errors, findings]).toEqual(['pass', [], {}]);
  expect(['gateway/complete', 'gateway/errors'].map((id) => resultOf(id).status)).toEqual(['pass', 'pass']);
  expect(report.runs[0].lists[0].items).toBe(24);
});

test('a gateway that drops its second upstream fails, and the finding says so', LONG_TEST, async () => {
  const { findings, resultOf } = await judged('drops-its-second-upstream', { timeout: 4000, only: ['gateway'] });
  expect(findings).toEqual({ 'gateway/complete': 'fail' });
  expect(resultOf('gateway/complete').message).toMatch(/loses 12 of 24 items. It lists nothing of upstream 2 of 2/);
});

test('a gateway that serves the list of its last start gets no verdict', LONG_TEST, async () => {
  const { report, findings } = await judged('caches-on-disk', { timeout: 4000, only: ['gateway'] });
  expect([report.verdict, findings, report.errors[0].message]).toEqual([
    'inconclusive',
    {},
    expect.stringContaining('It may keep a cache'),
  ]);
});
