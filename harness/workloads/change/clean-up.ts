import { messageOf } from '../../common/errors.js';
import { count, quote } from '../../common/text.js';
import { isFinished } from '../../history/walk.js';
import { isDeleted, type Own, type Stock } from './stock.js';

const MOST_DELETES_OF_ONE = 3;
/** Each delete that does not show costs a wait. */
const MOST_IN_VAIN = 3;

/** Deletes what is left of our items, names those that stay, and says whether all went well. It hides no earlier error by throwing. */
export async function cleanUp(stock: Stock): Promise<boolean> {
  const { inbox } = stock.lists[0].connection.context;
  const { stem } = stock.tokens;
  const isRemoved = (own: Own): boolean =>
    isDeleted(own) && own.id !== undefined && own.writes.at(-1)?.outcome !== 'refused' && absent.has(own);
  const absent = new Set<Own>();

  /** False if the user's items could not be seen, or one is lost. */
  const look = async (awaited: Own[]): Promise<boolean> => {
    const isRead = (): boolean => stock.watches.every(({ latest }) => latest.walk.pages.length > 0);
    const isWhole = (): boolean =>
      (stock.home ? [stock.home] : stock.watches).every(({ latest }) => isFinished(latest.walk));
    try {
      await stock.lookUntil(() => isRead() && !awaited.some((own) => stock.isPending(own)));
    } catch (error) {
      inbox.problem(`${stem} ${messageOf(error)}`, messageOf(error));
      return false;
    }
    // A walk that breaks off may just not have reached an item, unless its delete went well.
    for (const own of stock.all)
      if (stock.shows(own)) absent.delete(own);
      else if (isDeleted(own) && (isWhole() || !own.error)) absent.add(own);
    return isRead();
  };
  // A delete is made again only if it went wrong, a walk has shown that its item is still there, and no new item can get its id.
  const isDue = (own: Own): boolean =>
    (isDeleted(own) ? mayRepeat(stock, own) : own.id !== undefined || !own.error) && !stock.dangerTo(own);

  const left = (): Own[] => stock.all.filter((own) => !isRemoved(own));
  // A late insert may push an item out even now. Ours must still go then.
  let isSafe = stock.all.length > 0 && ((await look(stock.all)) || (!stock.isDeleteHarmful && (await look([]))));
  let inVain = 0;
  const mayGoOn = (): boolean =>
    isSafe && stock.hooks.delete !== undefined && !stock.isDeleteHarmful && inVain < MOST_IN_VAIN;
  while (mayGoOn() && left().some(isDue)) {
    for (const own of left().filter(isDue)) {
      if (!mayGoOn() || !isDue(own)) continue;
      await stock.delete(own).catch(() => {});
      if (await stock.endsHold().catch(() => false)) continue;
      isSafe = await look([own]);
      inVain = stock.isPending(own) ? inVain + 1 : 0;
    }
    isSafe &&= await look(stock.all.filter((own) => isDeleted(own) && !own.error && inVain === 0));
  }

  const shown = left().filter((own) => stock.shows(own));
  const unseen = left().filter((own) => !stock.shows(own));
  const named = (some: Own[]): string =>
    some
      .map(({ token, id }) => (id === undefined || id.includes(token) ? quote(id ?? token) : `${quote(id)} (${token})`))
      .join(', ');
  const what = `${count(shown.length, 'item')} that this run inserted, holding "${stem}": ${named(shown)}.`;
  const cause = shown.map((own) => own.error?.message ?? stock.dangerTo(own)).find(Boolean) ?? '';
  if (shown.length > 0 && !stock.hooks.delete) inbox.note(stem, `With no way to delete, we left ${what}`);
  else if (shown.length > 0) inbox.problem(stem, `Could not remove ${what} ${cause}`.trim());
  if (unseen.length > 0)
    inbox.problem(
      `${stem} unseen`,
      `No list shows what became of ${count(unseen.length, 'insert')}. Look for ${named(unseen)}, now and later.`,
    );
  return isSafe && unseen.length === 0 && (shown.length === 0 || !stock.hooks.delete);
}

function mayRepeat(stock: Stock, own: Own): boolean {
  const hasEnded = own.writes.at(-1)?.outcome === 'refused';
  return (
    own.error !== undefined &&
    own.writes.length <= MOST_DELETES_OF_ONE &&
    stock.shows(own) &&
    (hasEnded || stock.home?.isStill === true)
  );
}
