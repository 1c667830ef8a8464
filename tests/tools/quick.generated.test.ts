import { expect, test } from 'vitest';
import { countsOf, hasFailed, isSoak, shareOf } from '../support/shares.js';
import { mistakesAmong, tally, soakTimeout as timeout } from '../support/soak.js';
import { correctTools, faultyTools, toolOf } from '../support/tool-pagers.js';
import { checkTool } from '../support/tool-servers.js';

const BUDGETS = [10, 15, 25, 50, 100];

function checkWith(options, spec) {
  const { definition, call } = toolOf(spec);
  return checkTool({}, call, { seed: spec.seed, definition, ...options });
}

async function failingWith(options, cases) {
  const failing = [];
  for (const spec of cases) if (hasFailed(await checkWith(options, spec))) failing.push(spec);
  return failing;
}

const faultsMissed = (all, found) => countsOf(all.filter((spec) => !found.includes(spec)).map(({ fault }) => fault));

async function printCurve(provable) {
  const lines = [];
  for (const maxCalls of BUDGETS) {
    const found = await failingWith({ maxCalls }, provable);
    lines.push(
      `${maxCalls} calls: ${found.length}${maxCalls === 25 ? `; missed ${faultsMissed(provable, found)}` : ''}`,
    );
  }
  console.log(['faults found against calls', ...lines, `no limit: ${provable.length}`].join('\n  '));
}

test('a quick run fails nine in ten of the faulty tools that a full run fails', { timeout }, async () => {
  const provable = await failingWith({}, shareOf(faultyTools, 30, 0.15));
  const found = await failingWith({ quick: true }, provable);
  if (isSoak) {
    await printCurve(provable);
    console.log(`missed by a quick run: ${faultsMissed(provable, found)}`);
  }
  expect(tally('faulty tools that fail a quick run', found.length, provable.length)).toBeGreaterThanOrEqual(0.9);
});

test('a quick run fails no correct tool, and calls it at most 25 times', { timeout }, async () => {
  const check = (spec) => checkWith({ quick: true }, spec);
  const isRight = (_, run) => !hasFailed(run) && run.calls.length > 0 && run.calls.length <= 25;
  expect(await mistakesAmong('correct tools, quickly', shareOf(correctTools, 30, 0.3), check, isRight)).toEqual([]);
});
