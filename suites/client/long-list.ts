import { count } from '../../harness/common/text.js';
import { deepestPage } from '../../harness/history/scenes.js';
import { LONG } from '../../harness/hosting/workloads/scripts.js';
import { serveLong, servePlain } from '../../harness/hosting/workloads/servings.js';
import { defineCheck, pass, skip, warn } from '../../harness/runner/check.js';
import { basis } from '../basis.js';
import { evidenceOfHalt, haltAt, NOT_REACHED, needFollower, pagesPassed, tooSlowAfter } from './halts.js';

export const longList = defineCheck({
  id: 'client/long-list',
  role: 'client',
  requirement: 'A client reads a sound list of 100 pages to its end.',
  verdicts: 'Warns if it gives up before that, with or without an error.',
  basis: basis('own', 'model', 'The server decides the page size, so a list of any length may have many pages.'),
  impact: 'Against a large server with small pages, listing fails or is cut short.',
  advice:
    'Raise the limit on pages to 1,000 or so: in the TypeScript 2 client, that is the option listMaxPages. To stop a loop sooner, look for a cursor that comes again.',
  needs: [servePlain, serveLong],
  judge(history) {
    needFollower(history);
    const halt = haltAt(history, 'length');
    if (halt)
      return warn(
        `The client gives up after ${halt.page} of ${count(halt.scene.script.pages.length, 'page')}.`,
        evidenceOfHalt(halt),
      );
    if (pagesPassed(history, 'length').isAll) return pass('The client read all 100 pages.');
    const slow = history.scenes.find(({ script, isCutShort }) => script === LONG && isCutShort);
    return skip(slow ? tooSlowAfter(deepestPage(slow)) : NOT_REACHED);
  },
});
