import { baselineFor } from '../baselines/baseline.js';
import { sleep } from '../common/time.js';
import { agreesWhollyWith, compareWalk } from '../history/comparison.js';
import type { Driver } from './driver.js';
import { walkAlone } from './survey.js';
import { walk } from './walk.js';
import { atOnce, inTurn, onEachList, type Workload } from './workload.js';

/** Long enough for a clock that counts in seconds to move. */
const CLOCK_TICK_MS = 1050;

/** Reads the items of each list that has a baseline. One that differs is read again, to see what moves by itself. */
export const compare: Workload = {
  name: 'compare',
  stage: 'compare',
  async run(lists, attempt) {
    const differing: Driver[] = [];
    let hasChangedFields = false;
    const read = async (list: Driver): Promise<void> => {
      const { history, survey } = list;
      const baseline = baselineFor(history.terms, history.list);
      if (!baseline || survey.walk.ending.kind !== 'end') return;
      const comparison = compareWalk(
        history,
        await walk(list, { purpose: 'compare', like: survey.walk, keepsContents: true }),
        baseline,
      );
      if (!agreesWhollyWith(comparison)) differing.push(list);
      hasChangedFields ||= comparison.changed.length > 0;
    };
    await atOnce(lists, attempt, read);

    const { connection, settings } = differing[0] ?? {};
    if (hasChangedFields && connection) {
      // A field may hold the time, or the time at which the process started.
      if (connection.endpoint.restartable) await connection.restart();
      await sleep(CLOCK_TICK_MS, settings?.signal);
    }
    await inTurn(differing, attempt, (list) => walkAlone(list, { purpose: 'compare', keepsContents: true }));
  },
};

/** Reads the items of each list, to keep as a baseline. */
export const capture = onEachList('capture', 'compare', async (list) => {
  if (list.survey.walk.ending.kind === 'end') await walkAlone(list, { purpose: 'capture', keepsContents: true });
});
