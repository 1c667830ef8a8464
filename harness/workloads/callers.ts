import { spread } from '../common/collections.js';
import { type View, viewsIn } from '../history/callers.js';
import { type Actor, isServed } from '../history/operations.js';
import { isFinished, pageAt } from '../history/walk.js';
import type { Driver } from './driver.js';
import { sendThroughNoise } from './experiment.js';
import { walk } from './walk.js';
import { inTurn, type Workload } from './workload.js';

/** How many of one caller's cursors the other sends. */
const CURSORS_LENT = 4;

/** Walks each list as both callers, twice, and has each send the cursors of the other in between. */
export const callers: Workload = {
  name: 'callers',
  stage: 'cross',
  async run(all, attempt) {
    const lists = all.filter(({ survey }) => survey.state !== 'turbulent' && isFinished(survey.walk));
    const [first] = lists;
    if (!first || !(first.settings.otherHeaders ?? first.settings.otherEnv)) return;
    const fresh = new Map<string, unknown>();
    const keyOf = ({ context }: Driver, actor: Actor): string =>
      `${all.findIndex((each) => each.context === context)} ${actor}`;
    /** A walk uses its cursors, and a server may take each only once. So one more is kept unused. */
    const look = async (list: Driver): Promise<void> => {
      const opening = await sendThroughNoise(list, { purpose: 'borrowed' });
      if (!isServed(opening)) return;
      await walk(list, { purpose: 'caller', keepsContents: true, mayBeRefused: () => list.actor !== 'main' });
      fresh.set(keyOf(list, list.actor), opening.answer.next);
    };
    const borrowAndLook = async (list: Driver, lender: View['actor']): Promise<void> => {
      await borrow(list, lender, fresh.get(keyOf(list, lender)));
      await look(list);
    };

    await inTurn(lists, attempt, look);
    await attempt(first, () =>
      first.context.visit({ actor: 'other caller' }, async (connection) => {
        await inTurn(lists, attempt, (list) => look(list.as('other caller', connection)));
        await inTurn(lists, attempt, (list) => borrowAndLook(list.as('other caller', connection), 'main'));
      }),
    );
    await inTurn(lists, attempt, (list) => borrowAndLook(list, 'other caller'));
  },
};

/** Sends the cursors of those pages on which the lender has items of its own. */
async function borrow(list: Driver, lender: View['actor'], unused: unknown): Promise<void> {
  const { own, walks: [lent] = [] } = viewsIn(list.history)?.views.find(({ actor }) => actor === lender) ?? {};
  if (!own || !lent || list.history.list.position !== 'cursor') return;
  const pages = [...new Set([...own.values()].map((index) => pageAt(lent, index)))].filter(({ number }) => number > 1);
  const cursors = spread(pages, CURSORS_LENT).map(({ cursor }) => cursor);
  for (const cursor of new Set(pages.length > 0 && unused !== undefined ? [unused, ...cursors] : cursors)) {
    list.context.archive.keep(await sendThroughNoise(list, { purpose: 'borrowed', cursor, keepsContents: true }));
  }
}
