import type { Harm } from '../history/departures.js';
import { harmOf, provenDepartures } from '../history/departures.js';
import type { History } from '../history/history.js';
import type { Walk } from '../history/operations.js';
import { departureOf, largestWalkIn, oversizePageIn } from '../history/sizes.js';
import { isFinished, longestPage, pageAt } from '../history/walk.js';
import type { Driver } from './driver.js';
import { generate, shrink } from './generate.js';
import type { Sequence } from './size-sequences.js';
import { allowedOnly, SHORT_PAGE, sizeSequences } from './size-sequences.js';
import { walkAgain } from './survey.js';
import type { WalkPlan } from './walk.js';
import { walk, walkReusing } from './walk.js';
import { onEachList } from './workload.js';

/** Each sequence is followed at least this far. A wrong stride shows at the first boundary. */
const PAGES_A_CASE = 3;
const REFERENCE_PAGES = { first: 2, whole: 4 };
/** Numbered pages keep one size, so only a large one can put a boundary into the far part of the reference. */
const FURTHER_LARGE_PAGES = 2;
/** So many sequences are followed to the end, to tell another order from a loss. */
const MOST_FOLLOWED = 2;

const referencePlan = ({ history }: Driver, maxPages: number): WalkPlan => ({
  purpose: 'largest size',
  sizes: history.list.sizes && [history.list.sizes.largest],
  maxPages,
  isSample: true,
  keepsContents: true,
});

/** Walks the start of a tool's result at the largest size, and keeps the items. Exploring needs those of any tool. */
export const largestSize = onEachList('largest size', 'survey', async (list) => {
  const { sizes, tool } = list.history.list;
  const { state, walk: usual } = list.survey;
  if (
    !(sizes || (tool && list.settings.explore)) ||
    usual.pages.length === 0 ||
    state === 'turbulent' ||
    tool?.isUnpaged
  )
    return;
  // An ordinary walk at that very size has shown the rest.
  const pages = !sizes || longestPage(usual) >= sizes.largest ? 1 : REFERENCE_PAGES.first;
  await walkReusing(list, referencePlan(list, pages));
});

/** Sizes that end a page between two items that tie or at the last item, and sizes that change in mid-walk. */
const aimedSizes = onEachList('aimed sizes', 'aim', (list) =>
  trySizes(
    list,
    ({ aimed }) => aimed,
    (sizes) => Math.max(2, sizes.length + Number(sizes[0] !== 2)),
  ),
);

/** Further fixed and generated sizes, against more of the result. */
const moreSizes = onEachList('resize', 'read', async (list) => {
  const reference = largestWalkIn(list.history);
  if (reference?.ending.kind === 'sample' && !hasFault(list.history))
    await walk(list, referencePlan(list, REFERENCE_PAGES.whole));
  await trySizes(list, ({ aimed, examples, arbitrary }) => [...aimed, ...examples, ...generate(arbitrary, list)]);
  await proveUsual(list);
});

/** A short walk at another size, held against the largest, as the ordinary walk is. */
export const resize = onEachList(
  'short walk',
  'prove',
  async (list) => {
    const { sizes } = list.history.list;
    if (!sizes || !largestWalkIn(list.history) || list.survey.state === 'turbulent') return;
    const short = await walkReusing(list, planAt(allowedOnly(sizes, [SHORT_PAGE]), PAGES_A_CASE));
    if (!hasFault(list.history) && harmIn(list, short)?.kind !== 'reordered') await prove(list, short);
    await proveUsual(list);
  },
  [aimedSizes, moreSizes],
);

async function proveUsual(list: Driver): Promise<void> {
  const isProven = provenDepartures(list.history).some(({ walk: { sizes } }) => sizes === undefined);
  if (list.history.list.sizes && isFinished(list.survey.walk) && !isProven && !hasFault(list.history))
    await prove(list, list.survey.walk);
}

type Choice = (sequences: ReturnType<typeof sizeSequences>) => Sequence[];

async function trySizes(
  list: Driver,
  choose: Choice,
  pagesFor = (sizes: Sequence): number => pagesAt(list, sizes),
): Promise<void> {
  const { history } = list;
  const { sizes, position } = history.list;
  const reference = largestWalkIn(history);
  if (!sizes || !reference || list.survey.state === 'turbulent') return;
  const sequences = sizeSequences(sizes, position === 'page', reference);
  const walkAt = (sequence: Sequence): Promise<Walk> =>
    walk(list, planAt(allowedOnly(sizes, sequence), pagesFor(sequence)));
  let followed = 0;
  for (const sequence of choose(sequences).map((each) => allowedOnly(sizes, each))) {
    if (hasFault(history)) return;
    const isTried = history.walks.some(
      (each) => each.purpose === 'resized' && each.began >= reference.ended && String(each.sizes) === String(sequence),
    );
    let made = isTried ? undefined : await walkAt(sequence);
    if (made && harmIn(list, made)?.kind === 'reordered') {
      if (followed++ >= MOST_FOLLOWED) continue;
      if (made.ending.kind === 'sample') made = await walk(list, planAt(sequence, list.effort.maxPages));
    }
    if (!made || !(await prove(list, made)) || sequence.length === 1 || !hasFault(history)) continue;
    const isHarmful = async (smaller: Sequence): Promise<boolean> =>
      (harmIn(list, await walkAt(smaller))?.kind ?? 'reordered') !== 'reordered';
    await prove(
      list,
      await walkAt(await shrink<Sequence>(sequences.arbitrary, sequence, list.effort.shrinkSteps, isHarmful)),
    );
  }
}

function harmIn({ history, survey }: Driver, made: Walk): Harm | undefined {
  const reference = largestWalkIn(history);
  if (!reference || !isFinished(reference) || history.list.position === 'none' || survey.state === 'unsteady')
    return undefined;
  const index = departureOf(made, reference);
  return index === -1 ? undefined : harmOf(history, { walk: made, reference, index });
}

/** Something is proven that fails the check, so no further size can add to it. */
function hasFault(history: History): boolean {
  const isOversize = (each: Walk): boolean => each.purpose === 'resized' && oversizePageIn(each)?.number === 1;
  return (
    history.walks.some(isOversize) ||
    provenDepartures(history).some((each) => harmOf(history, each).kind !== 'reordered')
  );
}

/** Makes a walk that departs once more, as far as its harm shows, and then the reference. True if that proves it. */
async function prove(list: Driver, made: Walk): Promise<boolean> {
  const [harm, reference] = [harmIn(list, made), largestWalkIn(list.history)];
  if (!harm || !reference) return false;
  const index = departureOf(made, reference);
  const showsSoon =
    index < made.items.length &&
    (harm.kind === 'other text' ||
      (harm.kind === 'lost' && harm.lost[0]?.id === reference.items.at(index) && made.ending.kind !== 'end'));
  const isCheap = list.settings.toolCalls.leftFor(list.history.list.tool?.name) > 4 * made.pages.length;
  const pages =
    showsSoon && !isCheap
      ? Math.min(made.pages.length, pageAt(made, index).number + 1)
      : made.pages.length + Number(made.ending.kind === 'end');
  const plan = { ...planAt(made.sizes, pages), maxStall: made.sizes ? PAGES_A_CASE : undefined };
  await walk(list, plan);
  const later = await walk(
    list,
    referencePlan(
      list,
      showsSoon && !isCheap
        ? pageAt(reference, index + made.items.length).number
        : reference.pages.length + Number(reference.ending.kind === 'end'),
    ),
  );
  if (departureOf(later, reference) !== -1) await walkAgain(list);
  // What the reference lacks must be served after it too.
  else if (harm.kind === 'lost' && harm.lacking === reference) await walk(list, plan);
  return provenDepartures(list.history).some((each) => each.later === later);
}

const planAt = (sizes: Sequence | undefined, maxPages: number): WalkPlan => ({
  purpose: 'resized',
  sizes,
  maxPages,
  maxStall: PAGES_A_CASE,
  isSample: true,
});

function pagesAt({ history: { list } }: Driver, sizes: Sequence): number {
  const hasLargePages = list.position === 'page' && 2 * (sizes[0] ?? 0) > (list.sizes?.largest ?? 0);
  return Math.max(PAGES_A_CASE, sizes.length + 1) + (hasLargePages ? FURTHER_LARGE_PAGES : 0);
}
