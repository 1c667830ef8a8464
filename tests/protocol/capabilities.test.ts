import { expect, test } from 'vitest';
import { checkInMemory } from '../support/memory.js';
import { CURSOR, checkTool, ROWS, soundSearch } from '../support/tool-servers.js';
import { has, itemsBy, paged } from './support.js';

function refuse(code) {
  throw Object.assign(new Error('No'), { code, data: { requiredCapabilities: { elicitation: {} } } });
}

const prompts = paged('prompts', itemsBy('name', 'abcde'));
const checkPrompts = (code) =>
  checkInMemory(() => ({ 'prompts/list': (params) => (params.cursor === '4' ? refuse(code) : prompts(params)) }), {
    era: 'modern',
    runs: 5,
  });

const checkSearch = (code, from, options = {}) =>
  checkTool(CURSOR, (args) => (Number(args.cursor?.slice?.(7)) >= from ? refuse(code) : soundSearch(ROWS)(args)), {
    era: 'modern',
    ...options,
  });

const BROKEN_SCHEMA = { definition: { outputSchema: { $ref: '#/nowhere' } } };

test.each([
  ['page 3 of a list', checkPrompts],
  ['page 2 of a tool', (code) => checkSearch(code, 1)],
  ['page 3 of a tool', (code) => checkSearch(code, 10)],
  ['page 3 of a tool that also has a warning', (code) => checkSearch(code, 10, BROKEN_SCHEMA)],
])('on %s, a missing capability is named, and only another error fails', async (_, check) => {
  const { findings, result } = await check(-32021);
  expect(Object.values(findings)).not.toContain('fail');
  expect(result('walk/cursor-accepted')).toMatchObject({ status: 'inconclusive', message: has('"elicitation"') });
  expect((await check(-32603)).findings).toMatchObject({ 'walk/cursor-accepted': 'fail' });
});
