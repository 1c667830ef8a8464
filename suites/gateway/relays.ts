import { groupBy } from '../../harness/collections.js';
import { isFailed, isServed } from '../../harness/history/operations.js';
import type { Scene } from '../../harness/history/scenes.js';
import { haltIn } from '../../harness/history/scenes.js';
import type { Outcome } from '../../harness/runner/check.js';
import { show, showPage } from '../exhibits.js';

export const NOT_RELAYED = 'The gateway passes on no item of this list.';

/** The scenes that went wrong, where every try of their script did and one of those was patient. The smallest comes first. */
export function provenAmong(scenes: Scene[], isWrong: (scene: Scene) => boolean): Scene[] {
  const byScript = [...groupBy(scenes, ({ script }) => script).values()];
  const proven = byScript.flatMap(
    (tries) => (tries.every(isWrong) && tries.findLast(({ isPatient }) => isPatient)) || [],
  );
  return proven.sort((a, b) => a.script.pages.length - b.script.pages.length);
}

/** The last request that our upstream got, and the last page that the gateway gave us. */
export function bothSidesOf(scene: Scene, focus?: string): Outcome['proof'] {
  const { walk } = scene.relayed ?? {};
  const { served, changed } = haltIn(scene) ?? {};
  const holding = scene.requests.filter(isServed).find(({ answer }) => answer.ids.includes(focus ?? ''));
  const upstream = served ?? scene.requests.find(isFailed) ?? holding;
  return [
    show(`the gateway's request to our upstream, for page ${upstream?.page}`, upstream, served ? 'nextCursor' : focus),
    show("the gateway's next request to our upstream", changed),
    walk?.ending.kind === 'broken'
      ? show('our request to the gateway', walk.ending.request)
      : showPage(walk?.pages.at(-1), focus, ' from the gateway, its last'),
  ];
}
