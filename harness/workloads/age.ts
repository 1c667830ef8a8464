import { sleep } from '../common/time.js';
import { isServed, type Request } from '../history/operations.js';
import { misplacementIn } from '../history/placement.js';
import { isFinished } from '../history/walk.js';
import type { Driver } from './driver.js';
import { followFirstPage, insist } from './experiment.js';
import { walkAlone } from './survey.js';
import { atOnce, type Workload } from './workload.js';

/** Takes a fresh cursor of each list, sends nothing for --cursor-age, and then sends it. All the lists share the one wait. */
export const age: Workload = {
  name: 'age',
  stage: 'age',
  async run(all, attempt) {
    const { cursorAge, signal } = all[0]?.settings ?? {};
    const lists = all.filter(
      ({ history, survey }) =>
        history.list.position === 'cursor' && survey.state === 'still' && isFinished(survey.walk),
    );
    if (cursorAge === undefined) return;
    const firstPages = new Map<Driver, Request>();
    await atOnce(lists, attempt, async (list) => {
      const { request } = await insist(list, { purpose: 'control' });
      if (isServed(request) && request.answer.next !== undefined) firstPages.set(list, request);
    });
    // An interruption is met by the next request.
    if (firstPages.size > 0) await sleep(cursorAge * 1000, signal).catch(() => {});
    await atOnce([...firstPages.keys()], attempt, async (list) => {
      const [aged] = await followFirstPage(list, firstPages.get(list), 'aged');
      if (aged && misplacementIn(list.survey, aged)) await walkAlone(list);
    });
  },
};
