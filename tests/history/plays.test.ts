import { expect, test } from 'vitest';
import { asPlay, isReplayOnly, stepsOf } from '../../harness/history/plays.js';
import { story } from '../support/story.js';

const [replay, fresh] = [{ isReplay: true }, { isReplay: false }];

test.each([
  ['replays in turn', true, [[replay], [replay]], true],
  ['replays in company', false, [[replay]], false],
  ['replays at once', true, [[replay], [replay, replay]], false],
  ['a replay and a fresh cursor', true, [[replay], [fresh]], false],
])('whether only the replay can be at fault in %s', (_name, isAlone, steps, expected) => {
  expect(isReplayOnly({ isAlone, steps })).toBe(expected);
});

test('a play becomes instructions that name a walk only if it is used again', () => {
  const send = (page, walk) => ({
    name: `the cursor of page ${page}`,
    action: `send the cursor of page ${page}, as walk ${walk}`,
  });
  const steps = [[send(2, 'A')], [send(3, 'B'), { name: 'page 3 of walk A', action: 'fetch page 3 of walk A' }]];
  expect(stepsOf({ steps })).toEqual([
    'Walk the list, and keep the cursor of each page.',
    'Send the cursor of page 2, as walk A.',
    'At the same time, send the cursor of page 3, and fetch page 3 of walk A.',
  ]);
});

test('a walk becomes a play of one fresh request a step, in company', () => {
  const walk = story().walk('a b');
  const play = asPlay(walk);
  expect(play).toMatchObject({
    isAlone: false,
    began: walk.began,
    ended: walk.ended,
    steps: walk.pages.map(({ request }) => [{ request, isReplay: false }]),
  });
  expect(stepsOf(play)).toEqual(['Open walk A.', 'Fetch page 2 of walk A.']);
});
