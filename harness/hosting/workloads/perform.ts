import { range } from '../../collections.js';
import type { History } from '../../history/history.js';
import { haltIn, isSuspect, partsPassedIn, provenHalts, type Scene, type Script } from '../../history/scenes.js';
import { inARow } from './row.js';
import { PLAIN } from './scripts.js';
import type { Host, Miss, Serving } from './servings.js';
import { shrinkHalts } from './shrinking.js';

/** The first patient try may get further than the hasty one did, and what it finds there must come twice too. */
const MOST_PATIENT_TRIES = 2;

/**
 * Plays the plain script, and then, to a program that gets through it, the scripts of these workloads.
 * It ends early, with the miss, if the program asks for no list even when it runs alone.
 */
export async function perform(host: Host, workloads: Serving[]): Promise<Miss | undefined> {
  // The first scene is patient, since it shows how long the program pauses, and whether it ends by itself.
  const firstMiss = await host.play(PLAIN, true);
  if (host.histories.length === 0) return firstMiss;
  const plainMiss = await confirm(host, host.histories, PLAIN, firstMiss !== undefined);
  const going = host.histories.filter((history) => history.scenes.some((scene) => !isSuspect(history, scene)));
  if (plainMiss || going.length === 0) return plainMiss;

  const scripts = workloads.flatMap((workload) => workload.scripts(host));
  const { row, alone } = host.takesRows ? inARow(scripts) : { row: undefined, alone: scripts };
  const missed = await playSideBySide(host, row ? [row, ...alone] : alone);
  const isCleared = (script: Script): boolean =>
    going.every(({ scenes }) => scenes.flatMap(partsPassedIn).includes(script));
  const uncleared = scripts.filter((script) => !alone.includes(script) && !isCleared(script));
  missed.push(...(await playSideBySide(host, uncleared)));
  // The plain script comes again, since only the list of one page shows what a client has dropped of it.
  for (const script of [PLAIN, ...scripts]) {
    const miss = await confirm(host, going, script, missed.includes(script));
    if (miss) return miss;
  }
  await shrinkHalts(host, going);
  return undefined;
}

/** Gives the scripts that the program missed, as one does that cannot run twice at once. */
async function playSideBySide(host: Host, scripts: Script[]): Promise<Script[]> {
  // The endless ones go first, so that the others run beside them.
  const queue = scripts.toSorted((a, b) => Number(!a.sequel) - Number(!b.sequel));
  const missed: Script[] = [];
  const work = async (): Promise<void> => {
    for (let script = queue.shift(); script; script = queue.shift())
      if (await host.play(script, false)) missed.push(script);
  };
  const results = await Promise.allSettled(range(host.width).map(work));
  const failed = results.find((result) => result.status === 'rejected');
  if (failed) throw failed.reason;
  return missed;
}

/** What went wrong beside other scenes may be their doing, and what was quiet may only have been slow. */
async function confirm(host: Host, lists: History[], script: Script, wasMissed: boolean): Promise<Miss | undefined> {
  let miss = wasMissed ? await playAlone(host, script, false) : undefined;
  for (let tries = 0; !miss && tries < MOST_PATIENT_TRIES && lists.some((list) => isInDoubt(list, script)); tries++)
    miss = await playAlone(host, script, true);
  return miss;
}

/** One miss may be bad luck, such as a port that was taken. */
const playAlone = async (host: Host, script: Script, isPatient: boolean): Promise<Miss | undefined> =>
  (await host.play(script, isPatient)) && host.play(script, true);

/** The latest try of the script went wrong, in a way that is not proven yet. */
function isInDoubt(history: History, script: Script): boolean {
  const tries = history.scenes.filter((scene) => scene.script === script);
  const wentWrong = (scene: Scene): boolean => isSuspect(history, scene);
  const latest = tries.at(-1);
  if (!latest || !wentWrong(latest)) return false;
  const halt = haltIn(latest);
  if (halt) return provenHalts(history, halt.hurdle).length === 0;
  return !latest.isPatient || tries.filter(wentWrong).length < 2;
}
