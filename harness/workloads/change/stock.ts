import { sum } from '../../common/collections.js';
import { ServerError } from '../../common/errors.js';
import { LIMITS } from '../../common/limits.js';
import { count, quote, quoteSome } from '../../common/text.js';
import { sleep } from '../../common/time.js';
import type { Write } from '../../history/operations.js';
import { isFinished } from '../../history/walk.js';
import type { Driver } from '../driver.js';
import { waitFor } from '../wait-for.js';
import { dangerOfDeleting, homeAmong, typedId } from './deletion.js';
import type { HookCall, Hooks } from './hooks.js';
import type { Listed } from './inventory.js';
import { type Place, serialOf, Tokens } from './tokens.js';
import { MOST_PAGES_WALKED, Watch } from './watch.js';

/** An item that this run has asked to be inserted. */
export interface Own {
  token: string;
  place: Place;
  /** Its insert, and then each delete. */
  writes: Write[];
  /** What went wrong with the latest of them. */
  error?: ServerError;
  /** Its identity when a list last showed it. */
  id?: string;
}

export const isDeleted = ({ writes }: Own): boolean => writes.length > 1;

/** Makes the writes of a run, and sees after each that the user's items are still there. */
export class Stock {
  readonly tokens = new Tokens();
  readonly all: Own[] = [];
  readonly writes: Write[] = [];
  /** The lists that show our items, or all lists until those are known. */
  watches: Watch[];
  /** The other queries of their tools. They do not show our items, and may still lose the user's. */
  bystanders: Watch[] = [];
  /** The list whose items fill the placeholders of a delete. */
  home: Watch | undefined;
  /** How long a write took to show. */
  lagMs = 0;
  /** A delete has cost the user an item, so no more are sent. */
  isDeleteHarmful = false;
  /** So many of the writes have shown in a walk. */
  #seen = 0;

  constructor(
    readonly hooks: Hooks,
    readonly lists: [Driver, ...Driver[]],
  ) {
    this.watches = lists.map((list) => new Watch(list, this.tokens));
  }

  /** Whether so many more inserts, and the deletes that they bring, stay within the cap. */
  affords(inserts: number): boolean {
    return this.all.length + inserts <= (this.hooks.delete ? LIMITS.inserts : LIMITS.insertsThatStay);
  }

  async insert(place: Place): Promise<Own> {
    const own: Own = { token: this.tokens.next(place), place, writes: [] };
    this.all.push(own);
    await this.#write('insert', own, () => this.hooks.insert(own.token));
    return own;
  }

  /** An item of the user's that holds the token, where no new item does. */
  takenOverBy({ token, id }: Own): Listed | undefined {
    const others = id === undefined ? this.watches.flatMap(({ latest }) => latest.others) : [];
    return others.find(({ item }) => this.tokens.serialsIn(item).includes(serialOf(token)));
  }

  /** Why the item must not be deleted now. */
  dangerTo(own: Own): string | undefined {
    const { token } = own;
    if (this.takenOverBy(own)) return 'Its token shows only in an item that was there before.';
    const mayBeStale = this.all.some((each) => this.isPending(each));
    return dangerOfDeleting(token, this.hooks, this.watches, this.home, mayBeStale);
  }

  async delete(own: Own): Promise<void> {
    const danger = this.dangerTo(own);
    if (danger) throw new ServerError(danger);
    const { token } = own;
    const { id = '', item = undefined } = this.home?.holders(token)[0] ?? {};
    const typed = this.home && typedId(this.home.list.history, { id, item });
    await this.#write('delete', own, () => this.hooks.delete?.({ token, id, item }, typed) as Promise<HookCall>);
  }

  shows({ token }: Own, watches = this.home ? [this.home] : this.watches): boolean {
    return watches.some((watch) => watch.holders(token).length > 0);
  }

  /** A list does not show its latest write, which may yet be made. */
  isPending(own: Own, watches?: Watch[]): boolean {
    return own.writes.at(-1)?.outcome !== 'refused' && this.shows(own, watches) === isDeleted(own);
  }

  /** Walks the lists until `isDone`, and gives how long that took. Throws as soon as an item of the user's is lost. */
  async lookUntil(isDone: () => boolean): Promise<number | undefined> {
    const look = async (): Promise<boolean> => {
      const losses = [];
      for (const watch of [...this.watches, ...this.bystanders]) losses.push(await this.#lossIn(watch));
      for (const own of this.all) {
        const showing = [this.home, ...this.watches].find((watch) => watch && this.shows(own, [watch]));
        own.id = showing?.holders(own.token)[0]?.id ?? own.id;
      }
      this.home ??= homeAmong(this.watches, this.all[0]?.token ?? '', this.hooks);
      const loss = losses.find(Boolean);
      if (loss) throw loss;
      return isDone();
    };
    // A write that lands in mid-walk shows on later pages, while the earlier ones still hold what it pushed out.
    const mayBeTorn = (): boolean =>
      this.#seen < this.writes.length && sum(this.watches, ({ latest }) => latest.walk.pages.length) > 1;
    const waited = await waitFor(this.lists[0].settings, async () => (await look()) && (!mayBeTorn() || look()));
    if (waited !== undefined) this.#seen = this.writes.length;
    return waited;
  }

  /** Within a batch of writes, a look at the ends of a long list stands in for a walk. False if the lists need a walk. */
  async endsHold(): Promise<boolean> {
    const isLong = ({ latest: { walk } }: Watch): boolean => isFinished(walk) && walk.pages.length > MOST_PAGES_WALKED;
    const long = this.watches.find(isLong);
    if (!long || this.watches.some(({ hasShifted }) => hasShifted) || this.writes.at(-1)?.outcome !== 'done')
      return false;
    const { settings, connection, history } = long.list;
    if (this.lagMs > 0) await sleep(2 * this.lagMs, settings.signal);
    const added = sum(this.writes.slice(this.#seen), ({ kind }) => (kind === 'insert' ? 1 : -1));
    for (const watch of this.watches) if (!(await watch.endsHold(added))) return false;
    for (const watch of this.bystanders) if (watch.latest.others.length > 0 && !(await watch.endsHold(0))) return false;
    const ends = long.latest.walk.ending.kind === 'end' ? 'both ends' : 'the start, since its end is too far to read,';
    connection.context.inbox.note(
      'long list',
      `Between the writes of a batch we watched only ${ends} and any total of ${history.list.label}. It was walked after each batch.`,
    );
    return true;
  }

  async #lossIn(watch: Watch): Promise<ServerError | undefined> {
    const lost = await watch.look();
    const amount = watch.takeShortfall();
    if (lost.length + amount === 0) return undefined;
    const byDelete = this.writes
      .slice(Math.min(this.#seen, this.writes.length - 1))
      .some(({ kind }) => kind === 'delete');
    this.isDeleteHarmful ||= byDelete;
    const what =
      lost.length > 0
        ? `${quoteSome(
            lost.map(({ id }) => id),
            LIMITS.inserts,
          )} ${lost.length > 1 ? 'are' : 'is'} gone from`
        : `the total says that ${count(amount, 'item')} of yours left`;
    const { label } = watch.list.history.list;
    return new ServerError(
      byDelete
        ? `After a delete of ours, ${what} ${label}. Nothing more was written.`
        : `After an insert of ours, ${what} ${label}. The list may keep only so many items, so no more were inserted.`,
      lost[0] && `The item was ${quote(lost[0].item)}`,
    );
  }

  /** The write is recorded before it is sent, so that it is known however the call ends. */
  async #write(kind: Write['kind'], own: Own, hook: () => Promise<HookCall>): Promise<void> {
    const began = performance.now();
    const write: Write = { kind, token: own.token, began, ended: began, outcome: 'cut off' };
    own.writes.push(write);
    this.writes.push(write);
    const { error, ...call } = await hook();
    Object.assign(write, call, { ended: performance.now() });
    own.error = error;
    if (error && call.outcome !== 'unsure') throw error;
  }
}
