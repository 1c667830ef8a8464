import type { Walk } from '../history/walk.js';
import type { CursorFormat } from '../paging/cursors/format.js';
import type { Subject } from '../runner/subject.js';
import { sleep } from '../time.js';
import type { Forgery } from './forgeries.js';
import { checkup, type Damage, damageBetween } from './health.js';
import { attempt, shrinkGarbage, type Trial } from './trial.js';

export interface Harm extends Damage {
  cursors: unknown[];
  /** The `one` cursor did it; or `all` of them together; or `some`, on a server that we cannot restart to find out. */
  cause: 'one' | 'all' | 'some';
}

const DAMAGE_KINDS = { lost: 'crash', timeout: 'hang', unreadable: 'unreadable' } as const;
/** An unhandled rejection ends a process a moment after it has replied. */
const AFTERSHOCK_MS = 30;
/** Shrinking stops here, so that restarts are left for the other lists. */
const RESTARTS_FOR_SHRINKING = 40;

export function damageIn({ answer }: Trial): Damage | undefined {
  if (answer.kind !== 'lost' && answer.kind !== 'timeout' && answer.kind !== 'unreadable') return undefined;
  const { kind, message, exchange, detail } = answer;
  return { kind: DAMAGE_KINDS[kind], effect: `the server ${message}`, exchanges: [exchange], detail };
}

/** Finds out, with the server to ourselves, which single cursor harms it. */
export class HarmSearch {
  #requestsAtReset = 0;

  constructor(
    private readonly list: Subject,
    private readonly format: CursorFormat | undefined,
    /** The list while it was well. */
    private healthy: Walk,
    private readonly exact: boolean,
    /** Answers so far. Those got here replace the ones from overlapping requests. */
    private readonly trials: Map<Forgery, Trial>,
  ) {}

  /** `subtle` damage does not show in the cursor's own answer, so it needs a checkup after each one. */
  async run(forgeries: Forgery[], subtle: boolean): Promise<Harm | undefined> {
    const { list, trials } = this;
    await this.#reset();
    const harmfulKinds = new Set<Forgery['kind']>();
    let harm: Harm | undefined;
    let start = 0;
    for (const [index, forgery] of forgeries.entries()) {
      if (harmfulKinds.has(forgery.kind)) continue;
      const earlier = trials.get(forgery);
      const trial = await attempt(list, forgery);
      trials.set(forgery, trial);
      const damage = damageIn(trial) ?? (subtle ? await this.#aftermath() : undefined);
      if (!damage) continue;

      const [sent, requests] = [forgeries.slice(start, index + 1), list.requests - this.#requestsAtReset];
      await this.#reset();
      // A silence is slow to wait for, so two of them on the same cursor are proof enough, and the end.
      if (damage.kind === 'hang' && earlier?.answer.kind === 'timeout') return harm ?? this.#shrunk(forgery, damage);
      // A crash just after a reply shows only at a later request, so the cursors before are suspects too.
      harm ??= await this.#confirm([forgery, ...sent.slice(-3), ...sent.slice(0, 1)]);
      harm ??= await this.#confirmWear(sent, requests, damage);
      start = index + 1;
      if (damage.kind === 'hang') break;
      harmfulKinds.add(forgery.kind);
    }
    return harm;
  }

  async #confirm(suspects: Forgery[]): Promise<Harm | undefined> {
    for (const forgery of new Set(suspects)) {
      const damage = await this.#damageBy(forgery);
      // A list can also change by itself, but not each time that we send this and never when we do not.
      const isChance = damage?.kind === 'spoiled' && ((await this.#aftermath()) || !(await this.#damageBy(forgery)));
      if (damage && !isChance) return this.#shrunk(forgery, damage);
    }
    return undefined;
  }

  /** Each bad cursor may leak a little, until the server fails. As many good requests must leave it well. */
  async #confirmWear(sent: Forgery[], requests: number, damage: Damage): Promise<Harm | undefined> {
    const { list } = this;
    if (!list.restartable) return undefined;
    await this.#reset();
    let wornAnyway = false;
    while (!wornAnyway && list.requests - this.#requestsAtReset < 2 * requests)
      wornAnyway = Boolean(await this.#aftermath());
    await this.#reset();
    if (wornAnyway) return undefined;

    let again: Damage | undefined;
    for (const forgery of sent) again ??= damageIn(await attempt(list, forgery));
    again ??= await this.#aftermath();
    await this.#reset();
    return again?.kind === damage.kind
      ? { ...again, cursors: sent.map(({ cursor }) => cursor), cause: 'all' }
      : undefined;
  }

  async #shrunk(forgery: Forgery, damage: Damage): Promise<Harm> {
    const harm = (cursor: unknown, done: Damage): Harm => ({ ...done, cursors: [cursor], cause: 'one' });
    const original = harm(forgery.cursor, damage);
    if (damage.kind === 'hang' && this.list.settings.timeout > 1000) return original;
    return shrinkGarbage(forgery, original, this.format, async (smaller) => {
      const again = this.list.generation < RESTARTS_FOR_SHRINKING ? await this.#damageBy(smaller) : undefined;
      return again?.kind === damage.kind ? harm(smaller.cursor, again) : undefined;
    });
  }

  /** Starts and ends with a healthy server. */
  async #damageBy(forgery: Forgery): Promise<Damage | undefined> {
    const trial = await attempt(this.list, forgery);
    let damage = damageIn(trial);
    if (!damage) {
      await sleep(AFTERSHOCK_MS);
      const later = await this.#aftermath();
      damage = later && { ...later, exchanges: [trial.answer.exchange, ...later.exchanges] };
    }
    if (damage) await this.#reset();
    return damage;
  }

  async #aftermath(): Promise<Damage | undefined> {
    const changes = this.list.announcedChanges;
    const after = await checkup(this.list, this.healthy);
    const damage = damageBetween(this.healthy, after, this.exact);
    return changes === this.list.announcedChanges || damage?.kind === 'crash' ? damage : undefined;
  }

  async #reset(): Promise<void> {
    await this.list.restart();
    this.#requestsAtReset = this.list.requests;
    this.healthy = await checkup(this.list, this.healthy);
  }
}
