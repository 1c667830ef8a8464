import { interleaved } from '../common/collections.js';
import { valueAt } from '../common/json.js';
import { cutIn, defaultReplyIn, saysMore } from '../history/cuts.js';
import { readCallOf } from '../history/raw-calls.js';
import type { Argument } from '../schema/arguments.js';
import { confirmCut } from '../workloads/default-size.js';
import type { Target } from './target.js';
import type { ValuePool } from './values/pool.js';
import { changesOf } from './variations.js';

/** Hardly any tool cuts its result shorter. */
const FEWEST_ITEMS = 3;

const widens = ({ name, types, default: usual }: Argument): boolean =>
  types.join() === 'boolean' && name.startsWith('include') && usual !== true;

/** Where no size and no position can show that the default reply is cut, a narrower query may. */
export async function narrow({ tool: plain, main }: Target, pool: ValuePool, calls: number): Promise<void> {
  const reply = main && defaultReplyIn(main.driver.history);
  if (!main || !reply || reply.answer.ids.length < FEWEST_ITEMS || saysMore(reply) || !plain.allowsTrials) return;
  const { driver: list, tool, decision } = main;
  if (list.survey.walk.items.length > reply.answer.ids.length || list.history.list.unit !== 'item') return;
  const items = readCallOf(list.history, reply)?.items ?? [];
  const optional = changesOf({ tool: plain, args: tool.args, inputs: decision.model, items }, pool).filter(
    ({ argument }) => valueAt(tool.args, ...argument.path) === undefined && !widens(argument),
  );
  // An enum's values part the items, so they are the likeliest to bring others.
  const ranked = optional.toSorted((a, b) => Number(!a.argument.choices) - Number(!b.argument.choices));
  for (const values of interleaved(ranked.map(({ changes }) => changes)).slice(0, calls - 1)) {
    await list.send({ purpose: 'narrower', size: null, values });
    if (cutIn(list.history)?.isSilent) break;
  }
  await confirmCut(list);
}
