import { messageOf } from '../../errors.js';
import { valueFor } from '../../placeholders.js';
import { count, quoteSome } from '../../text.js';
import type { Driver } from '../driver.js';
import { waitFor } from '../wait-for.js';
import { UnsureWrite } from './hooks.js';
import type { Own, Stock } from './stock.js';

/** Deletes what is left of our items, and names those that stay. It throws nothing, so that it hides no earlier error. */
export async function cleanUp(stock: Stock, lists: Driver[]): Promise<void> {
  const [first] = lists as [Driver];
  const { inbox } = first.connection.context;
  const left = (): Own[] =>
    stock.all.filter(
      ({ state, doubt, seen }) => state !== 'gone' && !(state === 'inserted' && doubt && seen.size === 0),
    );
  stock.isClosing = true;
  const looked = stock.home ? [stock.home] : lists;
  const look = async (): Promise<void> => {
    for (const list of looked) await stock.look(list);
    // An interrupt may have come before the first item was found.
    const showing = lists.filter(({ history }) => stock.all.some(({ seen }) => seen.has(history)));
    const fits = ({ history }: Driver): boolean =>
      stock.live.every(({ token, seen }) =>
        stock.hooks.needs.every((name) => valueFor({ token, ...seen.get(history) }, name) !== undefined),
      );
    if (showing.length === 1) stock.home ??= showing.find(fits);
  };

  let trouble = '';
  const attempt = (work: Promise<unknown>): Promise<unknown> =>
    work.catch((error) => {
      trouble ||= ` ${messageOf(error)}`;
    });
  if (stock.hooks.delete && stock.all.some(({ state }) => state !== 'gone')) {
    const isFound = ({ seen, doubt }: Own): boolean => seen.size > 0 || doubt !== undefined;
    await attempt(waitFor(first.settings, () => look().then(() => !stock.home || stock.live.every(isFound))));
    // A delete whose reply was lost is made again only once a walk has shown that its item is still there.
    for (let round = 0; round < ROUNDS && left().length > 0; round++) {
      const due = left().filter(
        (own) => stock.canDelete(own) && (own.state === 'inserted' || own.doubt instanceof UnsureWrite),
      );
      for (const own of due) await attempt(stock.delete(own));
      await attempt(
        waitFor(first.settings, () =>
          look().then(() => left().every(({ state, doubt }) => state === 'inserted' || doubt)),
        ),
      );
    }
  }

  if (left().length === 0) return;
  const names = left().map(({ token, seen }) => [...seen.values()][0]?.id ?? token);
  const what = `${count(names.length, 'item')} that this run inserted, holding "${stock.tokens.stem}": ${quoteSome(names, MOST_NAMED)}.`;
  if (stock.hooks.delete) inbox.problem(stock.tokens.stem, `Could not remove ${what}${trouble}`);
  else inbox.note(stock.tokens.stem, `With no way to delete, we left ${what}`);
}

const ROUNDS = 3;
const MOST_NAMED = 10;
