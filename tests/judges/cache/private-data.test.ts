import { expect, test } from 'vitest';
import { privateData } from '../../../suites/cache/private-data.js';
import { asFirst, asSecond } from '../../history/support.js';
import { refusal } from '../../support/story.js';
import { has, judgeBy, request } from '../support.js';

const judged = judgeBy(privateData, { settings: { otherHeaders: {} } });
/** Pages, of which those that end in "!" are public. */
const scoped = (pages) =>
  pages
    .split(' ')
    .map((text) => ({ ids: text.replace('!', ''), facts: { cacheScope: text.endsWith('!') ? 'public' : 'private' } }));
const seeing = (first, second) => judged(['ab cd', asFirst(scoped(first)), asSecond(scoped(second))]);

test.each([
  ['the same public items', 'ab! cd!', 'ab! cd!', 'skip'],
  ['other items, all private', 'ab cd', 'ab x', 'pass'],
  ['a public part, and more in private', 'ab cd', 'ab!', 'pass'],
  ['that the other way round', 'ab!', 'ab cd', 'pass'],
  ['a private part, and more in public', 'ab! cd!', 'ab', 'warn'],
  ['that the other way round', 'ab', 'ab! cd!', 'warn'],
  ['other items, and one public page of the first', 'ab cd!', 'ab x', 'warn'],
  ['other items, and one public page of the second', 'ab cd', 'ab! x', 'warn'],
])('the verdict on callers that see %s', (_name, first, second, status) => {
  expect(seeing(first, second).status).toBe(status);
});

test('a second caller that may not list is skipped', () => {
  const steps = ['ab', asFirst(scoped('ab!')), request(refusal(), { actor: 'other caller' })];
  expect(judged(steps)).toMatchObject({ status: 'skip', message: has('could not list') });
});

test('a warning shows the public page, an own item, and the list of the other caller', () => {
  expect(seeing('ab cd e!', 'ab')).toMatchObject({
    message: expect.stringMatching(/first caller sees "c".*page 3 of the first/),
    proof: [
      ['page 3 of the first caller', 'public'],
      ['page 2 of the first caller', 'c'],
      ['page 1 of the second caller'],
    ],
    explainedBy: ['cache/same-scope'],
  });
  expect(seeing('ab', 'ab x!').proof).toEqual([
    ['page 2 of the second caller', 'public'],
    ['page 2 of the second caller', 'x'],
    ['page 1 of the first caller'],
  ]);
});
