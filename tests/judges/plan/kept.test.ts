import { expect, test } from 'vitest';
import { kept } from '../../../suites/plan/kept.js';
import { SAMPLE } from '../../support/story.js';
import { has, judgeBy, walk } from '../support.js';

const judged = (steps, { plan = { search: { pages: true } }, position = 'cursor', ...tool } = {}) =>
  judgeBy(kept)(steps, {
    kind: 'tool',
    settings: { plan },
    traits: { position, tool: { name: 'search', definition: {}, ...tool } },
  });

test.each([
  ['has two pages', 'ab cd', {}, 'pass', 'It pages'],
  ['has a page that leads on', walk('ab', SAMPLE), {}, 'pass', 'It pages'],
  ['has one page now', 'ab', {}, 'inconclusive', 'only one page'],
  ['takes no position', 'ab', { position: 'none' }, 'fail', 'no longer pages'],
  ['is gone', [], { definition: undefined }, 'fail', 'is gone'],
])('the verdict on a planned tool that %s', (_name, steps, options, status, words) => {
  expect(judged(steps, options)).toMatchObject({ status, message: has(words) });
});

test.each([{}, { search: { args: {} } }, { other: { pages: true } }])('the plan %j asks nothing of it', (plan) => {
  expect(judged('ab', { plan, position: 'none' }).status).toBe('skip');
});
