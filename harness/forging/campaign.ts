import { ServerError } from '../errors.js';
import { overlap } from '../generate.js';
import type { Walk } from '../history/walk.js';
import { type CursorFormat, inferFormat } from '../paging/cursors/format.js';
import { perList, type Subject } from '../runner/subject.js';
import { type Forgery, forgeriesFor } from './forgeries.js';
import { damageIn, type Harm, HarmSearch } from './harm.js';
import { checkup, type Damage, damageBetween } from './health.js';
import { attempt, type Trial } from './trial.js';

/** All the forged cursors sent to one list. The forged checks judge this record. */
export interface Campaign {
  walk: Walk;
  format?: CursorFormat;
  trials: Trial[];
  harm?: Harm;
  /** Nothing was sent, since the list was already out of order. */
  abandoned?: string;
}

const LAST_CURSORS = 5;

export const campaignOf = perList(async (list): Promise<Campaign> => {
  const { walk, state } = await list.history();
  const format = inferFormat(walk);
  const { examples, more } = forgeriesFor(list, walk, format);

  // What we cannot restart gets one chance, so it is approached with care, one list at a time.
  if (!list.restartable) await list.alone();
  const healthy = list.restartable && list.isHistoryCurrent ? walk : await checkup(list, walk);
  const already = list.restartable ? undefined : damageBetween(walk, healthy, false);
  if (already) return { walk, format, trials: [], abandoned: already.effect };
  const batches = list.restartable
    ? [{ forgeries: [...examples, ...more], overlapping: true }]
    : [
        { forgeries: examples.slice(0, 1), overlapping: false },
        { forgeries: examples.slice(1), overlapping: false },
        { forgeries: more, overlapping: true },
      ];

  const trials = new Map<Forgery, Trial>();
  const exact = state === 'steady';
  let harm: Harm | undefined;
  for (const { forgeries, overlapping } of batches) {
    harm ??= await sendBatch(list, forgeries, overlapping, { format, healthy, exact, trials });
  }
  const inOrder = [...examples, ...more].flatMap((forgery) => trials.get(forgery) ?? []);
  return { walk, format, trials: inOrder, harm };
});

interface Progress {
  format: CursorFormat | undefined;
  healthy: Walk;
  exact: boolean;
  trials: Map<Forgery, Trial>;
}

async function sendBatch(
  list: Subject,
  forgeries: Forgery[],
  overlapping: boolean,
  progress: Progress,
): Promise<Harm | undefined> {
  const { format, healthy, exact, trials } = progress;
  const sent: Forgery[] = [];
  const changes = list.announcedChanges;
  let damage: Damage | undefined;
  const unconfirmed = (done: Damage): Harm => {
    const unanswered = sent.filter((forgery) => damageIn(trials.get(forgery) as Trial));
    const suspects =
      overlapping && unanswered.length > 0 ? unanswered.slice(0, LAST_CURSORS) : sent.slice(-LAST_CURSORS);
    return { ...done, cursors: suspects.map(({ cursor }) => cursor), cause: sent.length === 1 ? 'one' : 'some' };
  };

  await overlap(forgeries, overlapping ? list.hasRoom : (running) => Promise.all(running), async (forgery) => {
    const trial = await attempt(list, forgery);
    sent.push(forgery);
    trials.set(forgery, trial);
    damage ??= damageIn(trial);
    return damage !== undefined;
  });
  const subtle = damage === undefined;
  try {
    if (subtle || !list.restartable) {
      const later = damageBetween(healthy, await checkup(list, healthy), exact);
      const lasting = later && !list.restartable && damageBetween(healthy, await checkup(list, healthy), false);
      if (lasting && changes === list.announcedChanges) return unconfirmed(damage ?? lasting);
      damage ??= later;
    }
    if (!damage) return undefined;
    await list.alone();
    return await new HarmSearch(list, format, healthy, exact, trials).run(forgeries, subtle);
  } catch (error) {
    if (!(error instanceof ServerError) || !list.isGone || list.restartable) throw error;
    const gone: Damage = {
      kind: 'crash',
      effect: 'the server went away and did not come back',
      exchanges: damage?.exchanges ?? [],
    };

    return unconfirmed(gone);
  }
}
