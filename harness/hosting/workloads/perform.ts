import type { History } from '../../history/history.js';
import type { Scene, Script } from '../../history/scene.js';
import { deepestPage, haltIn, isSuspect, partsPassedIn, provenHalts } from '../../history/scenes.js';
import { Slots } from '../../wire/protocol/slots.js';
import { inARow } from './row.js';
import { ENDLESS, LOOP, PLAIN } from './scripts.js';
import type { Host, Miss, Serving } from './servings.js';
import { shrinkHalts } from './shrinking.js';

/** The first patient try may get further than the hasty one did, and what it finds there must come twice too. */
const MOST_PATIENT_TRIES = 2;
/** A client that follows a loop so far does not notice repeats. It has a cap or none, and an endless list would show the same. */
const DEEP_IN_A_LOOP = 250;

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
  const opening = [...(row ? [row] : []), ...alone.filter((script) => script !== ENDLESS)];
  const missed = await playSideBySide(host, opening, (script) => sequelsOf(script, going));
  // The plain script comes again, since only the list of one page shows what a client has dropped of it.
  for (const script of [PLAIN, ...scripts]) {
    const miss = await confirm(host, going, script, missed.includes(script));
    if (miss) return miss;
  }
  await shrinkHalts(host, going);
  return undefined;
}

/** The scripts that are needed only because of how the program did in this one. */
function sequelsOf(script: Script, lists: History[]): Script[] {
  const holdsOnEach = (test: (scene: Scene) => boolean): boolean =>
    lists.every(({ scenes }) => scenes.some((scene) => scene.script === script && test(scene)));
  if (script === LOOP)
    return holdsOnEach((scene) => scene.isCutShort || deepestPage(scene) > DEEP_IN_A_LOOP) ? [] : [ENDLESS];
  const parts = script.parts?.map((part) => part.script) ?? [];
  return parts.filter((part) => !holdsOnEach((scene) => partsPassedIn(scene).includes(part)));
}

/** Gives the scripts that the program missed, as one does that cannot run twice at once. */
async function playSideBySide(host: Host, scripts: Script[], after: (script: Script) => Script[]): Promise<Script[]> {
  const slots = new Slots(host.width);
  const missed: Script[] = [];
  const play = async (script: Script): Promise<void> => {
    await slots.hold(async () => {
      host.settings.signal.throwIfAborted();
      if (await host.play(script, false)) missed.push(script);
    });
    await playAll(after(script));
  };
  const playAll = async (some: Script[]): Promise<void> => {
    const failed = (await Promise.allSettled(some.map(play))).find((result) => result.status === 'rejected');
    if (failed) throw failed.reason;
  };
  // A list without an end goes first, so that the others run beside it.
  await playAll(scripts.toSorted((a, b) => Number(!a.sequel) - Number(!b.sequel)));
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
