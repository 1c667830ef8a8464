import { count, digits, quote } from '../../harness/common/text.js';
import type { Hurdle, Relayed, Scene } from '../../harness/history/scene.js';
import { haltIn, relayFaultIn } from '../../harness/history/scenes.js';
import {
  serveCursors,
  serveEmptyCursor,
  serveLong,
  servePlain,
  serveShapes,
} from '../../harness/hosting/workloads/servings.js';
import { defineCheck, fail, type Outcome, pass, skip, warn } from '../../harness/runner/check.js';
import { basis } from '../basis.js';
import { CORRECT_LOOP } from '../client/halts.js';
import { describeAnswer } from '../exhibits.js';
import { bothSidesOf, NOT_RELAYED, picturesOf, provenAmong } from './relays.js';

export const complete = defineCheck({
  id: 'gateway/complete',
  role: 'gateway',
  requirement: 'A gateway passes on every item of a correct upstream once, however that pages.',
  verdicts:
    'Fails if items are lost or repeated with no error, behind any of these: plain pages, empty and short pages, unusual cursors, "" as a cursor, or 100 pages. Warns if the gateway gives an error there.',
  basis: basis(
    'own',
    'guidelines',
    'A gateway is a client to its upstreams. It may pass pages through, flatten them, or cut new ones.',
  ),
  impact: 'Every client behind the gateway misses items, and the server gets the blame.',
  advice:
    'Either hand each cursor through unchanged in both directions, or read each upstream until its nextCursor is absent.',
  needs: [servePlain, serveShapes, serveCursors, serveEmptyCursor, serveLong],
  judge(history) {
    const scenes = history.scenes.filter(({ script }) => !script.failure);
    if (scenes.length === 0) return skip(NOT_RELAYED);
    const [silent] = provenAmong(scenes, (scene) => relayFaultIn(scene)?.isError === false);
    if (silent) return losing(silent);
    const [loud] = provenAmong(scenes, (scene) => relayFaultIn(scene) !== undefined);
    if (!loud)
      return pass(
        `Every item came through once, from ${count(new Set(scenes.map(({ script }) => script)).size, 'upstream')} that page in different ways.`,
      );

    const { walk, trouble, upstreams } = loud.relayed as Relayed;
    return warn(`The gateway gives an error for a correct list ${loud.script.name}.`, {
      expected: `its ${count(upstreams.flat().length, 'item')}`,
      actual: walk?.ending.kind === 'broken' ? describeAnswer(walk.ending.request) : trouble,
      impact: 'No client behind the gateway can list such a server.',
      advice: adviceFor(loud),
      ...picturesOf(loud),
      proof: bothSidesOf(loud),
    });
  },
});

function losing(scene: Scene): Outcome {
  const { lost = [], repeated = [] } = relayFaultIn(scene) ?? {};
  const { upstreams, delivered } = scene.relayed as Relayed;
  const expected = upstreams.flat();
  const halt = haltIn(scene);
  const what =
    repeated.length > 0
      ? `repeats ${quote(repeated[0])}`
      : `loses ${digits(lost.length)} of ${count(expected.length, 'item')}`;
  const where = halt ? ` It stops reading its upstream at page ${halt.page}.` : omissionIn(upstreams, lost);
  return fail(`In front of a list ${scene.script.name}, the gateway ${what}.${where}`, {
    expected: `${count(expected.length, 'item')}, each once`,
    actual: `${count(new Set(delivered).size, 'item')}${repeated.length > 0 ? `, with ${count(repeated.length, 'repeat')}` : ''}, and no error`,
    advice: adviceFor(scene),
    example: halt && CORRECT_LOOP,
    impact:
      repeated.length > 0
        ? 'Every client behind the gateway gets items twice, and the server gets the blame.'
        : undefined,
    ...picturesOf(scene),
    proof: bothSidesOf(scene, repeated[0] ?? lost[0]),
    explainedBy: ['walk/terminates', 'walk/no-duplicates'],
  });
}

/** Says so if exactly the items of one upstream among several are lost. */
function omissionIn(upstreams: string[][], lost: string[]): string {
  const omitted = upstreams.findIndex((tokens) => tokens.join() === lost.join());
  return upstreams.length > 1 && omitted >= 0
    ? ` It lists nothing of upstream ${omitted + 1} of ${upstreams.length}.`
    : '';
}

const ADVICE: Record<Hurdle, string | undefined> = {
  shape: undefined,
  cursor: 'Keep each cursor as the string that it is. Do not trim it, parse it or decode it.',
  'empty cursor': 'Test whether nextCursor is absent, and not whether it is truthy: "" is a cursor too.',
  length: 'Raise the limit on the pages of an upstream to 1,000 or so, or pass its pages through one by one.',
};

function adviceFor(scene: Scene): string | undefined {
  const halt = haltIn(scene);
  return halt && ADVICE[halt.hurdle];
}
