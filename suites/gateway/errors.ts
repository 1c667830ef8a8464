import { count, digits } from '../../harness/common/text.js';
import { isFailed } from '../../harness/history/operations.js';
import type { Relayed } from '../../harness/history/scene.js';
import { relayFaultIn } from '../../harness/history/scenes.js';
import { serveError, servePlain } from '../../harness/hosting/workloads/servings.js';
import { defineCheck, pass, skip, warn } from '../../harness/runner/check.js';
import { basis } from '../basis.js';
import { bothSidesOf, NOT_RELAYED, picturesOf, provenAmong } from './relays.js';

export const errors = defineCheck({
  id: 'gateway/errors',
  role: 'gateway',
  requirement: "A gateway does not hide an upstream's error in mid-walk.",
  verdicts: 'Warns if the error becomes a shorter list with no error.',
  basis: basis('own', 'response', 'A result without nextCursor says that the list is complete.'),
  impact: 'Clients take part of the list for all of it, and may keep that until they restart.',
  advice: 'Fail the request when a page of an upstream fails, or go on serving the last whole list that you had.',
  needs: [servePlain, serveError],
  judge(history) {
    if (history.scenes.length === 0) return skip(NOT_RELAYED);
    const scenes = history.scenes.filter(({ script, requests }) => script.failure && requests.some(isFailed));
    if (scenes.length === 0) return skip('The gateway did not get as far as the page that fails.');
    const [witness] = provenAmong(scenes, (scene) => relayFaultIn(scene)?.isError === false);
    if (!witness) return pass("The upstream's error reached us.");
    const { upstreams, delivered } = witness.relayed as Relayed;
    return warn(
      `Page ${witness.script.failure?.page} of an upstream fails, and the gateway lists ${digits(delivered.length)} of ${count(upstreams.flat().length, 'item')} with no error.`,
      {
        expected: 'an error',
        actual: `a list of ${count(delivered.length, 'item')} that looks complete`,
        ...picturesOf(witness),
        proof: bothSidesOf(witness),
      },
    );
  },
});
