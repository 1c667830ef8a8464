import { expect, test } from 'vitest';
import { check, inProject, NODE } from '../support/cli.js';

const everything = (alias) => ['--', NODE, inProject(`node_modules/${alias}/dist/index.js`)];

test('server-everything 2025.9.25 has 100 resources in 10 pages, and serves garbage', async () => {
  const { exitCode, lists, result } = await check(everything('everything-2025'));
  expect(exitCode).toBe(1);
  expect(lists.find(({ method }) => method === 'resources/list')).toMatchObject({ pages: 10, items: 100 });
  expect(result('forged/rejected').status).toBe('fail');
});

test('server-everything 2026.8.31 passes', async () => {
  expect((await check(everything('everything-2026'))).exitCode).toBe(0);
});
