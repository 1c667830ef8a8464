import { array, constantFrom, nat } from 'fast-check';
import type { History } from '../../history/history.js';
import type { Script, ScriptedPage } from '../../history/scene.js';
import { haltIn, provenHalts } from '../../history/scenes.js';
import { shrink } from '../../workloads/generate.js';
import { MOST_PAGES, PLAIN, withCursors, withSizes } from './scripts.js';
import type { Host } from './servings.js';

/** Each try costs a process, so the time for shrinking usually runs out first. */
const SHRINK_STEPS = 200;
const LONGEST_SHRUNK_BY_CHARACTER = 64;

type Halts = (script: Script) => Promise<boolean>;

/** Plays smaller scripts at which the program may stop as well. The judges pick the smallest witness. */
export async function shrinkHalts(host: Host, lists: History[]): Promise<void> {
  for (const [hurdle, shrinkPages] of [
    ['shape', shrinkSizes],
    ['cursor', shrinkCursor],
  ] as const) {
    const [halt] = lists.flatMap((list) => provenHalts(list, hurdle));
    if (!halt || halt.scene.script === PLAIN) continue;
    await shrinkPages(halt.scene.script.pages.slice(0, halt.page), async (script) => {
      await host.play(script, true);
      const tries = lists.flatMap(({ scenes }) => scenes).filter((scene) => scene.script === script);
      return tries.some((scene) => haltIn(scene)?.hurdle === hurdle);
    });
  }
}

async function shrinkSizes(pages: ScriptedPage[], halts: Halts): Promise<void> {
  const sizes = pages.map(({ size }) => size);
  const haltsAt = (some: number[]): Promise<boolean> => halts(withSizes(some));
  const firstAndLast = [...sizes.slice(0, 1), ...sizes.slice(-1)];
  const start = sizes.length > 2 && (await haltsAt(firstAndLast)) ? firstAndLast : sizes;
  await shrink(array(nat(Math.max(...sizes)), { minLength: 1, maxLength: MOST_PAGES }), start, SHRINK_STEPS, haltsAt);
}

async function shrinkCursor(pages: ScriptedPage[], halts: Halts): Promise<void> {
  const characters = [...(pages.at(-1)?.cursor ?? '')];
  const haltsAt = (some: string[]): Promise<boolean> => halts(withCursors([some.join('')]));
  if (!(await haltsAt(characters)) || characters.length > LONGEST_SHRUNK_BY_CHARACTER) return;
  // With a minLength, fast-check can stop one element short of the smallest array. So "" is refused here instead.
  const shorter = array(constantFrom(...characters), { maxLength: characters.length });
  await shrink(shorter, characters, SHRINK_STEPS, async (some) => some.length > 0 && haltsAt(some));
}
