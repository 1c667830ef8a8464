import { expect, test } from 'vitest';
import { countsOf, hasFailed, isSoak, shareOf } from '../support/shares.js';
import { mistakesAmong, soakTimeout as timeout } from '../support/soak.js';
import { correctTools, faultyTools, toolOf } from '../support/tool-pagers.js';
import { checkTool } from '../support/tool-servers.js';

const BUDGETS = [10, 15, 25, 50, 100];

function checkWith(options, spec) {
  const { definition, call } = toolOf(spec);
  return checkTool({}, call, { seed: spec.seed, definition, ...options });
}

const checkQuickly = (spec) => checkWith({ quick: true }, spec);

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
  const cases = shareOf(faultyTools, 20, 0.05);
  const provable = await failingWith({}, cases);
  if (isSoak) await printCurve(provable);
  const missed = await mistakesAmong('faulty tools, quickly', provable, checkQuickly, (_, run) => hasFailed(run));
  expect(provable.length).toBeGreaterThan(cases.length / 2);
  expect(missed.length, missed.join('\n')).toBeLessThanOrEqual(0.1 * provable.length);
});

test('a quick run fails no correct tool, and calls it at most 25 times', { timeout }, async () => {
  const isRight = (_, run) => !hasFailed(run) && run.calls.length > 0 && run.calls.length <= 25;
  expect(await mistakesAmong('correct tools, quickly', shareOf(correctTools, 20, 0.05), checkQuickly, isRight)).toEqual(
    [],
  );
});
