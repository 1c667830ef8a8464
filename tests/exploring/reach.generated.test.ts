import { expect, test } from 'vitest';
import { checksFor, exploreForReach, reachableServers, unreachableServers } from '../support/reach-servers.js';
import { countsOf, isSoak, shareOf } from '../support/shares.js';
import { accusationsIn, mistakesAmong, tally, soakTimeout as timeout } from '../support/soak.js';

test('a server whose results a model can get whole has no finding', { timeout }, async () => {
  const cases = shareOf(reachableServers, 25, 0.5);
  let read = 0;
  function isRight(_, run) {
    if (run.isRead) read++;
    return accusationsIn({ ...run.findings, ...run.reach }).length === 0;
  }
  expect(await mistakesAmong('reachable servers', cases, exploreForReach, isRight)).toEqual([]);
  expect(tally('reachable servers whose list was read', read, cases.length)).toBeGreaterThanOrEqual(0.85);
});

test('a result that a model cannot get whole nearly always has its finding', { timeout }, async () => {
  const cases = shareOf(unreachableServers, 25, 0.5);
  const missed = [];
  function isRight(spec, { findings, reach }) {
    const isFound = accusationsIn({ ...findings, ...reach }).some(([id]) => checksFor(spec).includes(id));
    if (!isFound) missed.push(spec.fault);
    return isFound;
  }
  const mistakes = await mistakesAmong('unreachable servers found', cases, exploreForReach, isRight);
  if (isSoak) console.log(`missed: ${countsOf(missed)}`);
  expect(mistakes.length, mistakes.join('\n')).toBeLessThanOrEqual(0.05 * cases.length);
});
