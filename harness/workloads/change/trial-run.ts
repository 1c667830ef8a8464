import { spread } from '../../common/collections.js';
import { ServerError } from '../../common/errors.js';
import { quote } from '../../common/text.js';
import { wasAnnounced } from '../../history/history.js';
import type { Write } from '../../history/operations.js';
import { isFinished } from '../../history/walk.js';
import { waitFor } from '../wait-for.js';
import { homeAmong } from './deletion.js';
import { neverShown, requireDistinctItems, settle } from './settle.js';
import type { Own, Stock } from './stock.js';
import type { Watch } from './watch.js';

/** How long an announcement may take. */
const ANNOUNCEMENT_MS = 2000;

/** Proves one insert, find and delete before any more is written, and leaves the stock watching the lists that show them. */
export async function proveHooks(stock: Stock): Promise<void> {
  for (const watch of stock.watches) await watch.begin();
  const unread = stock.watches.find(({ latest }) => !isFinished(latest.walk))?.list.history.list.label;
  if (unread) throw new ServerError(`Nothing was inserted, since ${unread} could not be walked to its end.`);

  const own = await stock.insert('first');
  const lagMs = await stock.lookUntil(() => stock.shows(own, stock.watches));
  if (lagMs === undefined) throw neverShown(stock, own, stock.watches);
  stock.lagMs = lagMs;
  stock.home = homeAmong(stock.watches, own.token, stock.hooks);
  const showing = stock.watches.filter((watch) => stock.shows(own, [watch]));
  const toolOf = ({ list }: Watch): string | undefined => list.history.list.tool?.name;
  stock.bystanders = stock.watches.filter(
    (watch) => !showing.includes(watch) && toolOf(watch) && showing.some((other) => toolOf(other) === toolOf(watch)),
  );
  stock.watches = showing;
  requireDistinctItems(stock);

  const { home } = stock;
  const item = (home ?? stock.watches[0])?.holders(own.token)[0]?.item;
  const danger = stock.hooks.delete && stock.dangerTo(own);
  if (danger || !home) throw new ServerError(danger ?? 'The inserted item left at once.', `The item is ${quote(item)}`);
  const others = spread(home.latest.others, 100).map((other) => other.item);
  stock.tokens.aimAt(others, item, own.token);
  await listenAfter(stock, own);

  if (!stock.hooks.delete) return;
  await stock.delete(own);
  await settle(stock, home);
  await listenAfter(stock, own);
}

async function listenAfter({ watches }: Stock, { writes }: Own): Promise<void> {
  const write = writes.at(-1) as Write;
  const promising = watches
    .map(({ list }) => list)
    .filter(({ history, connection }) => history.list.topic?.isDeclared && connection.sessions.isListening);
  if (!promising[0]) return;
  const span = { began: write.began, ended: Number.POSITIVE_INFINITY };
  const { settings } = promising[0];
  await waitFor(
    settings,
    () => promising.every(({ history }) => wasAnnounced(history, span)),
    Math.min(ANNOUNCEMENT_MS, settings.timeout / 2),
  );
  write.listenedUntil = performance.now();
}
