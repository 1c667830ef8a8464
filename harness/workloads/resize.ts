import type { Walk } from '../history/operations.js';
import { departureOf, largestWalkIn, oversizePageIn } from '../history/sizes.js';
import { isFinished } from '../history/walk.js';
import type { Driver } from './driver.js';
import { generate, shrink } from './generate.js';
import { allowedOnly, type Sequence, sizeSequences } from './size-sequences.js';
import { walk } from './walk.js';
import { onEachList } from './workload.js';

/** Each sequence is followed at least this far. A wrong stride shows at the first boundary. */
const PAGES_A_CASE = 3;
const REFERENCE_PAGES = 4;
/** Numbered pages keep one size, so only a large one can put a boundary into the far part of the reference. */
const FURTHER_LARGE_PAGES = 2;
const MOST_SPOILT = 3;

function walkLargest(list: Driver): Promise<Walk> {
  const { sizes } = list.history.list;
  const plan = { maxPages: REFERENCE_PAGES, isSample: true, keepsContents: true };
  return walk(list, { ...plan, purpose: 'largest size', sizes: sizes && [sizes.largest] });
}

/** Walks the start of a tool's result at the largest size, and keeps the items. Exploring needs those of any tool. */
export const largestSize = onEachList('largest size', 'survey', async (list) => {
  const { sizes, tool } = list.history.list;
  const { state, walk: usual } = list.survey;
  if ((sizes || (tool && list.settings.explore)) && usual.pages.length > 0 && state !== 'turbulent')
    await walkLargest(list);
});

/** Walks the start of a result at many sequences of sizes, to be held against the largest. */
export const resize = onEachList('resize', 'read', async (list) => {
  const { sizes, position } = list.history.list;
  const { state, walk: usual } = list.survey;
  const first = largestWalkIn(list.history);
  if (!sizes || !first || state === 'turbulent') return;
  let reference = first;
  const isComparable = position !== 'none' && state !== 'unsteady' && isFinished(reference);
  const differs = (made: Walk): boolean => isComparable && departureOf(made, reference) !== -1;
  const showsFault = async (sequence: Sequence): Promise<boolean> => {
    const made = await walkAt(list, allowedOnly(sizes, sequence));
    return oversizePageIn(made) !== undefined || differs(made);
  };

  const { arbitrary, examples } = sizeSequences(sizes, position === 'page', reference);
  const sequences = [...examples, ...generate(arbitrary, list)].map((sequence) => allowedOnly(sizes, sequence));
  const cases = new Map(sequences.map((sequence) => [sequence.join(), sequence]));
  let spoilt = 0;
  for (const sequence of cases.values()) {
    if (!(await showsFault(sequence))) continue;
    // The result may have changed since the reference was made.
    const earlier = reference;
    reference = await walkLargest(list);
    if (!(await showsFault(sequence))) continue;
    if (departureOf(earlier, reference) !== -1 && state === 'changing') continue;
    await showsFault(await shrink<Sequence>(arbitrary, sequence, list.effort.shrinkSteps, showsFault));
    const held = reference;
    reference = await walkLargest(list);
    // A change in the meantime has spoilt the proof, so the next sequence gets its turn.
    if (departureOf(held, reference) === -1 || ++spoilt === MOST_SPOILT) return;
  }
  if (!isFinished(usual) || !differs(usual)) return;
  // Only the walk at the default size differs, so that is made twice more, as far as the reference reaches.
  const reach = usual.pages.filter(({ start }) => start <= reference.items.length).length + 1;
  const maxPages = Math.min(list.effort.maxPages, reach);
  for (let n = 0; n < 2; n++) await walk(list, { purpose: 'resized', like: usual, maxPages, isSample: true });
  await walkLargest(list);
});

function walkAt(list: Driver, sizes: Sequence): Promise<Walk> {
  const { position, sizes: bounds } = list.history.list;
  const hasLargePages = position === 'page' && 2 * (sizes[0] ?? 0) > (bounds?.largest ?? 0);
  const maxPages = Math.max(PAGES_A_CASE, sizes.length + 1) + (hasLargePages ? FURTHER_LARGE_PAGES : 0);
  return walk(list, { purpose: 'resized', sizes, maxPages, maxStall: PAGES_A_CASE, isSample: true });
}
