import { describe, expect, test } from 'vitest';
import { totals } from '../../../suites/tool/totals.js';
import { querying } from '../../history/queries.js';
import { numbered, page, refusal, SAMPLE } from '../../support/story.js';
import { has, judgeBy, request, times, walk } from '../support.js';

const by = (position, description = '') => querying(undefined, { description }, { position });
const judged = judgeBy(totals, by('offset'));
const stating = (facts, pages, about = {}) =>
  walk(
    (typeof pages === 'string' ? pages.split(' ') : pages).map((ids) => ({ ids, facts })),
    about,
  );
/** The request for the last item that the total promises. */
const promised = (answer) => request(answer, { purpose: 'promised', cursor: 8 });

describe('a walk that falls short of its total', () => {
  const SHORT = stating({ total: 9 }, 'ab cd');

  test('has lost items if the last one is served', () => {
    expect(judged([SHORT, promised(page('i'))])).toMatchObject({
      status: 'fail',
      message: 'The walk loses 5 items: it delivers 4 of a total of 9.',
      expected: 'the 9 items that the total promises',
      proof: [['page 1', 9], ['page 2, the last'], [has('which is served'), 8]],
    });
  });

  test('has lost items if a walk at another size has more', () => {
    const { message, proof } = judged([SHORT, walk('abc de', { purpose: 'resized' })]);
    expect([message, proof.at(-1)]).toEqual([has('loses 5 items'), ['page 2 of a walk that has more', 'e']]);
  });

  test.each([
    ['in another order', { purpose: 'order', variant: 'sort="name"' }],
    ['of another caller', { purpose: 'caller', actor: 'other caller' }],
  ])('is not blamed for a longer walk %s', (_name, about) => {
    expect(judged([SHORT, walk('abc de', about)]).message).toContain('states a total of 9');
  });

  test.each([
    ['is empty', page('')],
    ['is refused', refusal()],
  ])('has a cap or a wrong total if the last item %s', (_name, answer) => {
    expect(judged([SHORT, promised(answer)])).toMatchObject({
      status: 'fail',
      expected: 'the 9 items that the total promises',
      advice: expect.stringMatching(/a cap.*same filters as the page/),
      proof: [['page 1', 9], ['page 2, the last'], [has('not there'), 8]],
    });
  });

  test('leaves the cause open if nobody could ask for the last item', () => {
    expect(judged(SHORT, by('cursor'))).toMatchObject({ status: 'fail', actual: '4 items', advice: has('Either') });
  });

  test('is a warning for a tool with no position, as a search for the best matches is', () => {
    expect(judged(stating({ total: 9 }, 'ab'), by('none'))).toMatchObject({
      status: 'warn',
      message: has('takes no position'),
    });
  });
});

describe('a window', () => {
  const REFUSED_BEYOND = { ending: { kind: 'end', isWindow: true } };
  const WORDS = 'Only the first 4 results are available';
  const long = (pages) => stating({ total: 900 }, numbered(pages, 10));

  test.each([
    ['that the schema states', stating({ total: 9, isAtWindow: true }, 'ab cd'), '', 'pass'],
    ['that refusals show', stating({ total: 9 }, 'ab cd', REFUSED_BEYOND), '', 'pass'],
    ['with more said to follow', stating({ hasMore: true }, 'ab cd', REFUSED_BEYOND), '', 'pass'],
    ['that only a refusal states', [stating({ total: 9 }, 'ab cd'), promised(refusal(-32602, WORDS))], '', 'fail'],
    ['that only the description states', long(5), 'Gives the first 50 results.', 'fail'],
    ['that nothing states', long(5), '', 'fail'],
    ['that is longer than the total', stating({ total: 3, isAtWindow: true }, 'ab cd'), '', 'fail'],
  ])('%s', (_name, steps, description, status) => {
    expect(judged(steps, by('offset', description)).status).toBe(status);
  });

  test('is not passed as the whole result', () => {
    expect(judged(stating({ total: 9, isAtWindow: true }, 'ab cd')).message).toContain('the first 4 items');
    expect(judged(stating({ total: 4 }, 'ab cd')).message).toContain('the 4 items');
  });
});

describe('the last item of a result too long to walk', () => {
  const LONG = stating({ total: 9 }, 'ab cd', SAMPLE);

  test.each([
    ['is served', times(2, promised(page('i'))), 'pass'],
    ['is refused', times(2, promised(refusal())), 'pass'],
    ['is missing once', promised(page('')), 'pass'],
    ['is missing, and then served', [promised(page('')), promised(page('i'))], 'pass'],
    ['is missing twice', times(2, promised(page(''))), 'warn'],
  ])('%s', (_name, steps, status) => {
    expect(judged([LONG, steps]).status).toBe(status);
  });

  test('is shown beside the total', () => {
    expect(judged([LONG, times(2, promised(page('')))])).toMatchObject({
      message: 'The total is 9, but the offset 8 gives nothing, and no error.',
      proof: [
        ['page 1', 9],
        ['the last item of the total', 8],
      ],
    });
  });
});
