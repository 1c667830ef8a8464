import type { ListReport, PageBlock } from '../../harness/report/report.js';
import { atLeast, count, digits } from '../text.js';
import { nounsOf } from '../walk-text.js';
import { type Content, html, type Markup } from './markup.js';

const MOST_DOTS = 30;
const MOST_LOST_DOTS = 10;

/** What a box needs to know of its list, and of the walk that it is part of. */
export interface PicturedList extends ListReport {
  isLowerBound?: boolean;
}

/** One page, or a run of pages as a stack. */
export function pageBox(block: PageBlock, list: PicturedList, isStalled: boolean, extra?: Content): Markup {
  const { firstPage, lastPage, items, repeats, lostInside, changed, cursorFlaw, unprobed } = block;
  const merged = lastPage > firstPage;
  const faults = [
    repeats > 0 && `${count(repeats, 'repeat')}${originOfRepeats(block, list)}`,
    lostInside > 0 && `${atLeast(lostInside, Boolean(unprobed) || list.isLowerBound)} lost`,
    changed &&
      html`${list.unit === undefined && changed < items && html`<i class="changed"></i> `}${digits(changed)} changed`,
    cursorFlaw,
  ].filter(Boolean);
  const classes = [
    'page',
    merged && 'merged',
    merged && unprobed && 'unknown',
    (faults.length > 0 || isStalled) && 'faulty',
  ];
  return html`<div class="${classes.filter(Boolean).join(' ')}">
<b>${digits(firstPage)}${merged && html`–<wbr>${digits(lastPage)}`}</b>
<span class="dots">${list.unit === undefined && dotsOf(block)}</span><small>${items === 0 ? 'empty' : count(items, nounsOf(list).item)}</small>
${faults.map((fault) => html`<em>${fault}</em>`)}${merged && unprobed ? html`<small>? not all probed</small>` : ''}${extra}</div>`;
}

function dotsOf({ items, repeatsAt, changed }: PageBlock): Content {
  // The report says how many items of a page changed, and not which.
  const plain = changed === items ? html`<i class="changed"></i>` : html`<i></i>`;
  const dotAt = (place: number): Markup => (repeatsAt?.includes(place) ? html`<i class="repeat"></i>` : plain);
  return repeatsAt && Array.from({ length: Math.min(items, MOST_DOTS) }, (_, n) => dotAt(n));
}

function originOfRepeats({ firstPage, lastPage, repeatsPage }: PageBlock, list: ListReport): string {
  const { page } = nounsOf(list);
  if (lastPage > firstPage || repeatsPage === undefined) return '';
  return repeatsPage === firstPage ? ` on this ${page}` : ` from ${page} ${digits(repeatsPage)}`;
}

export function gapBox(lost: number, { unit, isLowerBound }: PicturedList): Markup | false {
  const dots = Array.from({ length: unit ? 0 : Math.min(lost, MOST_LOST_DOTS) }, () => html`<i class="lost"></i>`);
  return (
    lost > 0 &&
    html`<div class="gap${isLowerBound && ' wide'}"><span class="dots">${dots}</span><em>${atLeast(lost, isLowerBound)} lost</em></div>`
  );
}

/** What lies between a block and the next, in the order in which it came about. */
export function boundaryBoxes(block: PageBlock, list: PicturedList): Content {
  const { firstPage, lastPage, changeAfter, lostAfter, unprobed } = block;
  const isUnknown = Boolean(unprobed) && firstPage === lastPage && lostAfter === 0;
  return [
    changeAfter && html`<div class="change"><small>list changed</small><b>${changeAfter}</b></div>`,
    gapBox(lostAfter, list),
    isUnknown && html`<div class="gap unknown"><b>?</b><small>not probed</small></div>`,
  ];
}
