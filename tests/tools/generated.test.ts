import { expect, test } from 'vitest';
import { mistakesAmong, sampleOf, tally, soakTimeout as timeout } from '../support/soak.js';
import { checkGenerated, contentOf, correctTools, faultyTools, isChunked, WINDOW } from '../support/tool-pagers.js';

function lengthOf(spec) {
  if (spec.form === 'chunks in base64') return contentOf(spec).length;
  return isChunked(spec) ? contentOf(spec).join('').length : spec.window ? WINDOW : spec.length;
}

/** A refusal without isError does deserve its warning. */
const falseAlarmsIn = (findings, { refusesInBody }) =>
  Object.entries(findings).filter(
    ([id, status]) => !(refusesInBody && id === 'forged/error-code' && status === 'warn'),
  );

const isDeclined = ({ errors, lists }) =>
  (lists.length === 0 && errors.length === 1 && /was not understood|Cannot tell how/.test(errors[0])) ||
  lists[0]?.checks.some(({ status, message }) => status === 'inconclusive' && /may have been misread/.test(message));

/** A deep offset that answers nothing gets a warning, and so does another order of the same items. */
const isFound = ({ fault }, findings) =>
  Object.values(findings).includes('fail') ||
  (fault === 'finds nothing far on' && 'tool/totals' in findings) ||
  (fault === 'sorts after the cut' && 'tool/page-size' in findings);

/** A small sample can hold a few more by chance. */
const mostDeclined = ({ length }) => (length < 1000 ? 0.07 : 0.03);

test('a correct tool gets no finding and the right count, and is nearly always understood', { timeout }, async () => {
  const cases = sampleOf(correctTools, 80);
  let declined = 0;
  function isRight(spec, run) {
    if (isDeclined(run)) return ++declined;
    if (spec.length <= 1 && /shows nothing about paging/.test(run.errors[0])) return true;
    return run.errors.length + falseAlarmsIn(run.findings, spec).length === 0 && run.list.items === lengthOf(spec);
  }
  expect(await mistakesAmong('correct tools', cases, checkGenerated, isRight)).toEqual([]);
  expect(tally('correct tools not understood', declined, cases.length)).toBeLessThanOrEqual(mostDeclined(cases));
});

test('a faulty tool never passes, and nearly always fails', { timeout }, async () => {
  const cases = sampleOf(faultyTools, 80);
  let failed = 0;
  const isRight = (spec, run) => (isFound(spec, run.findings) ? ++failed : isDeclined(run));
  expect(await mistakesAmong('faulty tools', cases, checkGenerated, isRight)).toEqual([]);
  expect(tally('faulty tools that fail', failed, cases.length)).toBeGreaterThanOrEqual(1 - mostDeclined(cases));
});

test('the first items of two pages, alike but for their numbers, are no heading', async () => {
  const { findings, list } = await checkGenerated({
    form: 'lines',
    position: 'cursor',
    firstPage: 1,
    statesBounds: true,
    hasSize: false,
    names: 'usual',
    name: 1,
    length: 120,
    size: 3,
    seed: 699417,
    isForeign: false,
    countsCodePoints: false,
    statesTotal: true,
    tellsWayOn: true,
    tellsBelow: false,
    wording: 3,
    heading: 3,
    count: 2,
    countsBelow: true,
    last: 2,
    empty: 0,
    footer: 2,
    extras: ['clock', 'side array', 'way back', 'filter', 'order'],
    refusesInBody: false,
  });
  expect([findings, list.items]).toEqual([{}, 120]);
});

test('the end of a range is not settled by a count that took the first line for a heading', async () => {
  const { findings, list } = await checkGenerated({
    form: 'paragraphs',
    holder: 'array',
    position: 'range',
    schema: 'plain',
    firstPage: 0,
    statesBounds: false,
    hasSize: true,
    names: 'usual',
    name: 1,
    length: 100,
    size: 4,
    seed: 377638,
    isForeign: true,
    countsCodePoints: true,
    statesTotal: false,
    tellsWayOn: true,
    tellsBelow: false,
    wording: 0,
    heading: 1,
    count: 1,
    countsBelow: true,
    last: 0,
    empty: 2,
    footer: 2,
    extras: ['clock', 'side array', 'count', 'way back', 'order', 'reverse'],
    refusesInBody: false,
  });
  expect([findings, list.items]).toEqual([{}, 100]);
});
