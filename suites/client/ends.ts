import { smallest } from '../../harness/common/collections.js';
import { count, digits } from '../../harness/common/text.js';
import { deepestPage, ENDLESS_PAGES } from '../../harness/history/scenes.js';
import { serveEndless, servePlain } from '../../harness/hosting/workloads/servings.js';
import { defineCheck, pass, skip, warn } from '../../harness/runner/check.js';
import { basis } from '../basis.js';
import { show } from '../exhibits.js';
import { CORRECT_LOOP, needFollower, pictureOfScene, tooSlowAfter } from './halts.js';

export const ends = defineCheck({
  id: 'client/ends',
  role: 'client',
  requirement: 'A client gives up on a list that never ends.',
  verdicts: `Warns if it is still following a loop, or an endless list, after ${digits(ENDLESS_PAGES)} pages.`,
  basis: basis(
    'own',
    'guidelines',
    'The specification sets no limit, and a faulty server must not be able to hang its client.',
  ),
  impact: 'One faulty server makes the client hang, or use memory until it is killed.',
  advice: 'Give up with an error after a fixed number of pages, such as 1,000.',
  needs: [servePlain, serveEndless],
  judge(history) {
    needFollower(history);
    const scenes = history.scenes.filter(({ script }) => script.sequel);
    const witness = smallest(
      scenes.filter((scene) => deepestPage(scene) > ENDLESS_PAGES),
      ({ script }) => Number(script.sequel !== 'loop'),
    );
    if (witness) {
      const last = witness.requests.findLast((request) => request.page === ENDLESS_PAGES + 1);
      return warn(
        `After ${count(ENDLESS_PAGES, 'page')}, the client is still following a list ${witness.script.name}.`,
        {
          expected: 'an error, or no further request',
          actual: `a request for page ${digits(ENDLESS_PAGES + 1)}, on which we ended the list`,
          example: CORRECT_LOOP,
          walk: witness.script.sequel === 'loop' ? pictureOfScene(witness) : undefined,
          proof: [show('page 3', witness.requests[2]), show(`page ${digits(ENDLESS_PAGES + 1)}`, last)],
        },
      );
    }
    if (scenes.length === 0) return skip('No list without an end was served to this client.');
    const depths = scenes.map(deepestPage).sort((a, b) => a - b);
    if (scenes.some(({ isCutShort }) => isCutShort)) return skip(tooSlowAfter(depths.at(-1) ?? 0));
    return pass(`The client gave up on a list without an end after at most ${count(depths.at(-1) ?? 0, 'page')}.`);
  },
});
