import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { misread, misreadings } from '../support/misreadings.js';
import { countsOf, hasFailed, isSoak, shareOf } from '../support/shares.js';
import { mistakesAmong, tally, soakTimeout as timeout } from '../support/soak.js';
import { checkGenerated, correctTools } from '../support/tool-pagers.js';

const inference = vi.hoisted(() => ({ corrupt: (decision, _tool) => decision }));

vi.mock('../../harness/inference/referee/decide.js', async (original) => {
  const real = await original();
  return { ...real, decide: async (sampler) => inference.corrupt(await real.decide(sampler), sampler.tool) };
});

/** Notes in the case which misreading was made, so that a mistake names it. */
function checkMisread(spec) {
  const { kinds } = spec;
  spec.kinds = undefined;
  inference.corrupt = (decision, tool) => {
    const wrong = misread(decision, tool, kinds, spec.seed);
    spec.misreading = wrong.kind;
    return wrong.decision;
  };
  return checkGenerated(spec);
}

const wasStopped = ({ list }) => list?.checks.some(({ message }) => /raw replies do not prove/.test(message));

test('a correct tool never fails, however it is misread', { timeout }, async () => {
  const misreadTools = fc.tuple(correctTools, misreadings).map(([spec, kinds]) => ({ ...spec, kinds }));
  const cases = shareOf(misreadTools, 30, 0.125);
  const [accused, stopped] = [[], []];
  function isRight({ misreading }, run) {
    if (wasStopped(run)) stopped.push(misreading);
    if (hasFailed(run)) accused.push(misreading);
    return !hasFailed(run);
  }
  const mistakes = await mistakesAmong('misread tools that do not fail', cases, checkMisread, isRight, 1);
  if (isSoak) console.log(`misreadings that led to a failure: ${countsOf(accused)}`);
  expect(mistakes).toEqual([]);
  // Otherwise the misreadings would be too mild to test the checker.
  expect(tally('misread tools whose failure the checker stopped', stopped.length, cases.length)).toBeGreaterThan(0.1);
});
