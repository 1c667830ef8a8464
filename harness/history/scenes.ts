import { sum } from '../common/collections.js';
import type { History } from './history.js';
import { isFailed, isServed } from './operations.js';
import type { Asked, Hurdle, Scene, Script } from './scene.js';

/** A client that has followed so many pages has no limit worth the name. */
export const ENDLESS_PAGES = 2000;

export const deepestPage = ({ requests }: Scene): number =>
  requests.reduce((most, request) => (isServed(request) ? Math.max(most, request.page ?? 0) : most), 0);

export const itemsIn = ({ pages }: Script): number => sum(pages, ({ size }) => size);

/** The parts of a row that the program got through. */
export const partsPassedIn = (scene: Scene): Script[] =>
  (scene.script.parts ?? []).filter(({ endsAt }) => deepestPage(scene) >= endsAt).map(({ script }) => script);

/** Where the program stopped following, though a cursor was on offer. */
export interface Halt {
  scene: Scene;
  page: number;
  hurdle: Hurdle;
  /** The request that was served that page, and the one that came with a changed cursor after it. */
  served: Asked;
  changed?: Asked;
}

export function haltIn(scene: Scene): Halt | undefined {
  const { script, requests } = scene;
  const page = deepestPage(scene);
  const served = requests.find((request) => request.page === page && isServed(request));
  const { hurdle, cursor } = script.pages[page - 1] ?? {};
  const mayStop = script.sequel || script.failure || script.parts || scene.isCutShort;
  if (!served || !hurdle || cursor === undefined || mayStop) return undefined;
  const changed = requests.find((request) => request.page === undefined && request.began >= served.ended);
  return { scene, page, hurdle: changed && hurdle !== 'empty cursor' ? 'cursor' : hurdle, served, changed };
}

/**
 * The patient halts of a hurdle that no other try got past, provided that one of them has come twice.
 * With --wait there is only one try.
 */
export function provenHalts({ scenes, terms }: History, hurdle: Hurdle): Halt[] {
  const gotFurther = ({ scene, page }: Halt): boolean =>
    scenes.some((other) => other.script === scene.script && deepestPage(other) > page);
  const halts = scenes
    .flatMap((scene) => haltIn(scene) ?? [])
    .filter((halt) => halt.hurdle === hurdle && !gotFurther(halt));
  const patient = halts.filter(({ scene }) => scene.isPatient);
  const comesAgain = (halt: Halt): boolean =>
    halts.some((other) => other !== halt && other.scene.script === halt.scene.script && other.page === halt.page);
  return terms.hasOneScene || patient.some(comesAgain) ? patient : [];
}

/** The items that a client named when they came in one page, and did not name in this scene, though it fetched every page. */
export function droppedIn({ scenes }: History, scene: Scene): number[] {
  const control = scenes.findLast(({ script }) => script.pages.length === 1);
  const { pages, sequel, failure, parts } = scene.script;
  if (!control || sequel || failure || parts || scene.isCutShort) return [];
  if (itemsIn(scene.script) !== itemsIn(control.script) || deepestPage(scene) < pages.length) return [];
  return [...(control.named ?? [])].filter((number) => !scene.named?.has(number)).sort((a, b) => a - b);
}

/** It got the error for a stale cursor, and never reached the end after it. */
export function gaveUpIn(scene: Scene): boolean {
  return (
    scene.script.failure?.kind === 'stale' &&
    scene.requests.some(isFailed) &&
    deepestPage(scene) < scene.script.pages.length
  );
}

/** How what came out of a gateway differs from what went in. */
export function relayFaultIn({ relayed }: Scene): { lost: string[]; repeated: string[]; isError: boolean } | undefined {
  if (!relayed) return undefined;
  const { walk, upstreams, delivered } = relayed;
  const seen = new Set<string>();
  const repeated = delivered.filter((token) => seen.has(token) || !seen.add(token));
  const lost = upstreams.flat().filter((token) => !seen.has(token));
  const isError = !walk || walk.ending.kind === 'broken';
  return isError || lost.length + repeated.length > 0 ? { lost, repeated, isError } : undefined;
}

/** Anything in a scene that would be a finding if it came again. */
export function isSuspect(history: History, scene: Scene): boolean {
  if (!scene.relayed) return haltIn(scene) !== undefined || gaveUpIn(scene) || droppedIn(history, scene).length > 0;
  const fault = relayFaultIn(scene);
  return fault !== undefined && !(scene.script.failure && fault.isError);
}
