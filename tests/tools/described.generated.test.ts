import { expect, test } from 'vitest';
import { remarksOn, withRemark } from '../support/sentences.js';
import { countsOf, isSoak, shareOf } from '../support/shares.js';
import { mistakesAmong, soakTimeout as timeout } from '../support/soak.js';
import { checkGenerated, faultyTools, toolOf } from '../support/tool-pagers.js';
import { checkTool } from '../support/tool-servers.js';

/** A refusal without isError has its own warning, which says nothing of the fault. */
function gravityOf({ findings: { 'forged/error-code': _, ...findings } }) {
  return ['warn', 'fail'].findLastIndex((status) => Object.values(findings).includes(status)) + 1;
}

/** A description may propose a role or forbid a call, and so leave a doubt. That is no pass. */
const isInDoubt = ({ errors, findings }) => errors.length > 0 || Object.values(findings).includes('inconclusive');

async function checkBoth(spec) {
  const { definition, call } = toolOf(spec);
  const run = await checkTool({}, call, { seed: spec.seed, definition: withRemark(definition, spec.remark) });
  // Nothing is graver than a failure, so the plain run could add nothing.
  return { ...run, isMilder: gravityOf(run) < 2 && gravityOf(run) < gravityOf(await checkGenerated(spec)) };
}

test('no sentence in a description turns a finding into a pass', { timeout }, async () => {
  const describedTools = faultyTools.chain((spec) => remarksOn(spec.fault).map((remark) => ({ ...spec, remark })));
  const cases = shareOf(describedTools, 20, 0.05);
  const doubts = [];
  function isRight({ fault, remark }, run) {
    if (run.isMilder && isInDoubt(run)) doubts.push(`${fault}, with "${remark.sentence}"`);
    return !run.isMilder || isInDoubt(run);
  }
  expect(await mistakesAmong('faults that no sentence excuses', cases, checkBoth, isRight)).toEqual([]);
  if (isSoak) console.log(`findings that a sentence turned into doubt: ${countsOf(doubts)}`);
  expect(doubts.length).toBeLessThanOrEqual(0.05 * cases.length);
});
