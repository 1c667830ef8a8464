import { groupBy } from '../../harness/common/collections.js';
import { placeLost } from '../../harness/history/gaps.js';
import { isFailed, isServed } from '../../harness/history/operations.js';
import type { Relayed, Scene } from '../../harness/history/scene.js';
import { haltIn, relayFaultIn } from '../../harness/history/scenes.js';
import type { Evidence, Outcome } from '../../harness/runner/check.js';
import { pictureOfScene } from '../client/halts.js';
import { show, showPage } from '../exhibits.js';
import { drawn, naming } from '../losses.js';

export const NOT_RELAYED = 'The gateway passes on no item of this list.';

/** The scenes that went wrong, where every try of their script did and one of those was patient. The smallest comes first. */
export function provenAmong(scenes: Scene[], isWrong: (scene: Scene) => boolean): Scene[] {
  const byScript = [...groupBy(scenes, ({ script }) => script).values()];
  const proven = byScript.flatMap(
    (tries) => (tries.every(isWrong) && tries.findLast(({ isPatient }) => isPatient)) || [],
  );
  return proven.sort((a, b) => a.script.pages.length - b.script.pages.length);
}

/** What the gateway listed, with its losses, beside what our upstream served to it. */
export function picturesOf(scene: Scene): Evidence {
  const { walk, upstreams } = scene.relayed as Relayed;
  const { lost = [], repeated = [] } = relayFaultIn(scene) ?? {};
  // A gateway may put a prefix before each name.
  const ids = walk?.items.slice().map((id) => id.toLowerCase()) ?? [];
  const indexOf = (token: string): number => ids.findIndex((id) => id.includes(token));
  const gaps = walk?.pages.length
    ? placeLost(walk, upstreams.flat(), indexOf).filter(({ id }) => lost.includes(id))
    : [];
  const upstream = pictureOfScene(scene);
  const ending = scene.requests.some(isFailed) ? 'broken' : upstream.ending;
  const label = `What ${upstreams.length > 1 ? 'our first' : 'our'} upstream served`;
  return {
    walk: walk && drawn('What the gateway listed', walk, gaps),
    reference: scene.requests.length > 0 ? { ...upstream, ending, label } : undefined,
    items: walk?.ending.kind === 'end' ? [...naming('lost', lost), ...naming('repeated', repeated)] : undefined,
  };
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
