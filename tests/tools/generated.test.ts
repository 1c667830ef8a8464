import { expect, test } from 'vitest';
import { mistakesAmong, sampleOf, tally, soakTimeout as timeout } from '../support/soak.js';
import { checkGenerated, contentOf, correctTools, faultyTools, isChunked } from '../support/tool-pagers.js';

const lengthOf = (spec) => (isChunked(spec) ? contentOf(spec).join('').length : spec.length);

/** A refusal without isError does deserve its warning. */
const falseAlarmsIn = (findings, { refusesInBody }) =>
  Object.entries(findings).filter(
    ([id, status]) => !(refusesInBody && id === 'forged/error-code' && status === 'warn'),
  );

const isDeclined = ({ errors, lists }) =>
  lists.length === 0 && errors.length === 1 && /was not understood|Cannot tell how/.test(errors[0]);

test('a correct tool gets no finding and the right count, and is nearly always understood', { timeout }, async () => {
  const cases = sampleOf(correctTools, 80);
  let declined = 0;
  function isRight(spec, run) {
    if (isDeclined(run)) return ++declined;
    return run.errors.length + falseAlarmsIn(run.findings, spec).length === 0 && run.list.items === lengthOf(spec);
  }
  expect(await mistakesAmong('correct tools', cases, checkGenerated, isRight)).toEqual([]);
  expect(tally('correct tools not understood', declined, cases.length)).toBeLessThan(0.05);
});

test('a faulty tool never passes, and nearly always fails', { timeout }, async () => {
  const cases = sampleOf(faultyTools, 80);
  let failed = 0;
  const isRight = (_spec, run) => (Object.values(run.findings).includes('fail') ? ++failed : isDeclined(run));
  expect(await mistakesAmong('faulty tools', cases, checkGenerated, isRight)).toEqual([]);
  expect(tally('faulty tools that fail', failed, cases.length)).toBeGreaterThan(0.9);
});
