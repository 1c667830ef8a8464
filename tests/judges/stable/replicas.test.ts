import { expect, test } from 'vitest';
import { acrossReplicas } from '../../../suites/stable/replicas.js';
import { crossed, cutOff, disturbed, walked } from '../../history/support.js';
import { failure, refusal, SAMPLE } from '../../support/story.js';
import { CONTROL, has, judgeBy, times } from '../support.js';

const judged = judgeBy(acrossReplicas, { settings: { replicas: ['http://one'] } });
const LIST = 'ab cd ef';
const across = (during, options) => crossed(LIST, during, LIST, options);
const [SOUND, LOSING, REFUSED] = [LIST, 'ab de f', cutOff('ab', refusal())];
const [OTHER, SESSION] = [{ replica: 'http://two' }, { actor: 'second session' }];

test.each([
  ['no replica is given', [LIST], { settings: {} }, 'No replica'],
  ['the replicas are none', [LIST], { settings: { replicas: [] } }, 'No replica'],
  ['the list is unsteady', [LIST, LOSING, LIST, times(3, across(LOSING))], {}, 'even on one'],
])('it is skipped if %s', (_name, steps, options, words) => {
  expect(judged(steps, options)).toMatchObject({ status: 'skip', message: has(words) });
});

test.each([
  ['a sound walk', [across(SOUND)], 'pass'],
  ['a sound sample', [across(walked('ab cd', SAMPLE))], 'pass'],
  ['two mishaps', times(2, across(LOSING)), 'inconclusive'],
  ['two mishaps, and then a sound walk', [times(2, across(LOSING)), across(SOUND)], 'pass'],
  ['three mishaps', times(3, across(LOSING)), 'fail'],
  ['three after a sound walk', [across(SOUND), times(3, across(LOSING))], 'fail'],
  ['three with a sound walk among them', [across(LOSING), across(SOUND), times(2, across(LOSING))], 'pass'],
  ['three on two replicas', [times(2, across(LOSING)), across(LOSING, OTHER)], 'inconclusive'],
  ['three on the second replica', [across(SOUND), times(3, across(LOSING, OTHER))], 'fail'],
  ['three in walks on one server', [across(SOUND), times(3, disturbed(LIST, LOSING, LIST))], 'pass'],
  ['refusals that a second session gets too', [times(3, across(REFUSED)), times(3, across(REFUSED, SESSION))], 'skip'],
  ['losses that a second session has too', [times(3, across(LOSING)), times(3, across(LOSING, SESSION))], 'skip'],
  ['refusals that it gets only twice', [times(3, across(REFUSED)), times(2, across(REFUSED, SESSION))], 'fail'],
  ['refusals that it is spared', [times(3, across(REFUSED)), times(3, across(SOUND, SESSION))], 'fail'],
  ['refusals of a second session alone', [across(SOUND), times(3, across(REFUSED, SESSION))], 'pass'],
])('the verdict on %s', (_name, steps, status) => {
  expect(judged([LIST, steps]).status).toBe(status);
});

test('a pass counts the walks that got to their end, and needs one', () => {
  const noisy = (pages) => across(cutOff(pages, failure('timeout'), { rounds: 0 }));
  expect(judged([LIST, across(SOUND), noisy('ab'), across(SOUND)]).message).toMatch(/^2 walks/);
  expect(judged([LIST, noisy('ab'), noisy('ab'), noisy('ab cd')])).toMatchObject({
    status: 'inconclusive',
    proof: [[has('failed'), '4']],
  });
  expect(judged(LIST)).toMatchObject({ status: 'inconclusive', proof: [] });
});

test.each([
  ['ab', 1, 'main server', 'replica'],
  ['ab cd', 2, 'replica', 'main server'],
])('a refusal after %j names who issued the cursor, and who refused it', (pages, number, issuer, taker) => {
  const cursor = String(2 * number);
  expect(judged([LIST, times(3, across(cutOff(pages, refusal())))])).toMatchObject({
    message: expect.stringMatching(`^The ${taker} .* the ${issuer} issued on page ${number}`),
    expected: `page ${number + 1}`,
    actual: has('-32602'),
    steps: [has('http://one')],
    proof: [[`page ${number}, from the ${issuer}`, cursor], CONTROL, [has(taker), cursor]],
  });
});

test('a slip shows the latest walk, and which side served each page', () => {
  expect(judged([LIST, times(2, across(LOSING)), across('ab bd ef')])).toMatchObject({
    message: has('"b" comes twice'),
    actual: '1 item lost: "c"; 1 item repeated: "b"',
    advice: has('unique key'),
    proof: [
      ['page 1, from the main server', 'b'],
      ['page 2, from the replica', 'b'],
    ],
  });
});

test('an item that only the replica has is shown on its page', () => {
  expect(judged([LIST, times(3, across('ab cxd ef'))])).toMatchObject({
    status: 'fail',
    actual: '"x" on page 2',
    proof: [['page 2', 'x']],
  });
});
