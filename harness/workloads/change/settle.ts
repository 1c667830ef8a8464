import { ServerError } from '../../common/errors.js';
import { quote, quoteSome } from '../../common/text.js';
import type { Walk } from '../../history/operations.js';
import { isFinished } from '../../history/walk.js';
import { isDeleted, type Own, type Stock } from './stock.js';
import type { Watch } from './watch.js';

/** Walks until the list shows all our writes, and gives that walk. Throws if no further write would be safe. */
export async function settle(stock: Stock, watch: Watch): Promise<Walk> {
  const awaited = [...new Set([stock.home ?? watch, watch])];
  const isBehind = (each: Watch): boolean => stock.all.some((own) => stock.isPending(own, [each]));
  const isCutShort = ({ latest }: Watch): boolean => !isFinished(latest.walk);
  await stock.lookUntil(() => {
    requireDistinctItems(stock);
    return !awaited.some(isBehind) && !stock.watches.some(isCutShort);
  });
  const [cutShort, behind] = [stock.watches.find(isCutShort), awaited.find(isBehind)];
  if (cutShort) throw new ServerError(`After our writes, ${labelOf(cutShort)} could not be walked to its end.`);
  if (behind) throw neverShown(stock, stock.all.findLast((own) => stock.isPending(own, [behind])) as Own, [behind]);
  return watch.latest.walk;
}

const labelOf = ({ list }: Watch): string => list.history.list.label;

/** Throws where our items cannot be followed from walk to walk, and if the user has interrupted. */
export function requireDistinctItems({ watches, all, lists }: Stock): void {
  lists[0].settings.interruption.throwIfRequested();
  for (const watch of watches) {
    if (watch.hasShifted)
      throw new ServerError(
        `When ${labelOf(watch)} changes, its items take over each other's identities, so we cannot tell which of them stayed.`,
        'An identity may be a position. For a tool, name a lasting one with --tool-paging id=PATH.',
      );
    const holders = all.map(({ token }) => watch.holders(token)).find(({ length }) => length > 1);
    if (holders)
      throw new ServerError(
        `One insert brought several items with its token into ${labelOf(watch)}: ${quoteSome(holders.map(({ id }) => id))}. We cannot tell which is ours.`,
      );
  }
}

export function neverShown(stock: Stock, own: Own, watches: Watch[]): ServerError {
  const takenOver = stock.takenOverBy(own);
  if (takenOver)
    return new ServerError(
      `An insert of ours brought no new item, and has changed or replaced ${quote(takenOver.id)}.`,
    );
  if (own.error) return own.error;
  const where = watches.map(labelOf).join(' or ');
  const patience = `${stock.lists[0].settings.timeout / 2} ms`;
  const item = `item with the token ${own.token}`;
  if (isDeleted(own))
    return new ServerError(`The delete went well, but ${patience} later the ${item} is still in ${where}.`);
  if (own.id !== undefined && !stock.shows(own))
    return new ServerError(
      `Our ${item} has left ${where}, though we did not delete it. The list may keep only so many items.`,
    );
  const advice = watches.some(({ latest }) => latest.walk.ending.kind === 'sample')
    ? 'Only the first pages were read. Raise --max-pages.'
    : 'The token must end up in a field that the list shows, and the item must match any --tool-args.';
  return new ServerError(`The insert went well, but within ${patience} no new ${item} showed in ${where}.`, advice);
}
