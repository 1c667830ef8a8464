import { array, constantFrom, nat } from 'fast-check';
import { range } from '../../collections.js';
import type { History } from '../../history/history.js';
import type { Halt, Scene, Script } from '../../history/scenes.js';
import { haltIn, isSuspect, provenHalts } from '../../history/scenes.js';
import { shrink } from '../generate.js';
import { MOST_PAGES, PLAIN, withCursors, withSizes } from './scripts.js';
import type { Host, Serving } from './workloads.js';

/** Plays the plain script, and then, to a program that gets through it, the scripts of these workloads. */
export async function perform(host: Host, workloads: Serving[]): Promise<void> {
  const scenesOf = (script: Script): [History, Scene][] =>
    host.histories.flatMap((history) =>
      history.scenes.filter((scene) => scene.script === script).map((scene): [History, Scene] => [history, scene]),
    );
  const isInDoubt = (script: Script): boolean =>
    scenesOf(script).length === 0 || scenesOf(script).some((each) => isSuspect(...each));

  await host.play(PLAIN, false);
  if (host.histories.length === 0) return;
  if (isInDoubt(PLAIN)) await host.play(PLAIN, true);
  const going = host.histories.filter((history) => history.scenes.some((scene) => !isSuspect(history, scene)));
  if (going.length === 0) return;

  // The long ones first, so that the others run beside them.
  const scripts = workloads
    .flatMap((workload) => workload.scripts(host))
    .sort((a, b) => Number(!a.sequel) - Number(!b.sequel));
  const queue = [...scripts];
  const work = async (): Promise<void> => {
    for (let script = queue.shift(); script; script = queue.shift()) await host.play(script, false);
  };
  const failed = (await Promise.allSettled(range(host.width).map(work))).find((result) => result.status === 'rejected');
  if (failed) throw failed.reason;

  // What went wrong beside others may be their doing, and what was quiet may only have been slow.
  const hasAgain = (script: Script): boolean =>
    scenesOf(script).some(([history, scene]) => going.includes(history) && isSuspect(history, scene));
  const provenBy = (script: Script): boolean => going.some((history) => isAlreadyProven(history, script));
  for (const script of [PLAIN, ...scripts].filter((each) => scenesOf(each).length === 0 || hasAgain(each))) {
    if (provenBy(script)) continue;
    const wasSeen = scenesOf(script).length > 0;
    await host.play(script, true);
    if (!wasSeen && hasAgain(script)) await host.play(script, true);
  }
  for (const hurdle of ['shape', 'cursor'] as const) {
    const [halt] = going.flatMap((history) => provenHalts(history, hurdle));
    if (halt)
      await shrinkHalt(host, halt, (script) =>
        scenesOf(script).some(([history, scene]) => going.includes(history) && haltIn(scene)?.hurdle === hurdle),
      );
  }
}

/** Its halt is at a hurdle that another script has already shown twice. */
function isAlreadyProven(history: History, script: Script): boolean {
  const [halt] = history.scenes.flatMap((scene) => (scene.script === script && haltIn(scene)) || []);
  return halt !== undefined && provenHalts(history, halt.hurdle).length > 0;
}

/** Each try costs a process, so the time for shrinking usually runs out first. */
const SHRINK_STEPS = 60;
const LONGEST_SHRUNK_BY_CHARACTER = 64;

async function shrinkHalt(
  host: Host,
  { scene, page, hurdle }: Halt,
  halts: (script: Script) => boolean,
): Promise<void> {
  const shows = async (script: Script): Promise<boolean> => {
    await host.play(script, true);
    return halts(script);
  };
  const pages = scene.script.pages.slice(0, page);
  if (scene.script === PLAIN) return;
  if (hurdle === 'shape') {
    const sizes = pages.map(({ size }) => size);
    const start =
      sizes.length > 2 && (await shows(withSizes([sizes[0] as number, sizes.at(-1) as number])))
        ? [sizes[0] as number, sizes.at(-1) as number]
        : sizes;
    await shrink(
      array(nat(Math.max(...sizes)), { minLength: 1, maxLength: MOST_PAGES }),
      start,
      SHRINK_STEPS,
      (smaller) => shows(withSizes(smaller)),
    );
    return;
  }
  const characters = [...(pages.at(-1)?.cursor ?? '')];
  const showsText = (some: string[]): Promise<boolean> => shows(withCursors([some.join('')]));
  if (!(await showsText(characters)) || characters.length > LONGEST_SHRUNK_BY_CHARACTER) return;
  await shrink(
    array(constantFrom(...characters), { minLength: 1, maxLength: characters.length }),
    characters,
    SHRINK_STEPS,
    showsText,
  );
}
