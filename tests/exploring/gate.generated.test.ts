import { expect, test } from 'vitest';
import { audit } from '../support/permissions.js';
import { countsOf, isSoak, shareOf } from '../support/shares.js';
import { tally, soakTimeout as timeout } from '../support/soak.js';
import { exploreTempting, temptingServers } from '../support/tempting-servers.js';

test('nothing is sent without a row of the tables that allows it', { timeout }, async () => {
  const cases = shareOf(temptingServers, 24, 0.05);
  const [rows, mistakes] = [[], []];
  let calls = 0;
  for (const spec of cases) {
    const { log, options } = await exploreTempting(spec);
    const { used, breaches } = audit(log, options);
    calls += log.length;
    rows.push(...used);
    if (breaches.length > 0) mistakes.push(JSON.stringify({ ...spec, breaches: breaches.slice(0, 4) }));
  }
  tally('servers that got only what is allowed', cases.length - mistakes.length, cases.length);
  if (isSoak) console.log([`${calls} calls; servers for each row: ${countsOf(rows)}`, ...mistakes].join('\n'));
  expect(mistakes).toEqual([]);
  // A suite that sent nothing would break no rule.
  expect(calls).toBeGreaterThan(20 * cases.length);
  expect(rows).toEqual(
    expect.arrayContaining(['read-only', 'glob', 'position', 'id or filter', 'search text', 'enum', 'boolean']),
  );
});
