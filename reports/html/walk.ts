import type { ListReport, PageBlock, WalkPicture } from '../../harness/report.js';
import { walkSummary } from '../summary.js';
import { count, digits } from '../text.js';
import { html, type Markup } from './markup.js';

const MOST_DOTS = 30;
const MOST_LOST_DOTS = 10;
const ENDS = { end: 'end', stall: 'and so on, for ever', broken: '✗ next page fails', cut: 'more, not read' };

/** The walk as a row of pages, with one dot an item. */
export function walkFigure(list: ListReport): Markup | undefined {
  const { walk } = list;
  if (!walk) return undefined;
  const row = walk.blocks.map((block) => [lost(block.lostBefore), page(block, walk), lost(block.lostAfter)]);
  const repeats = walk.blocks.reduce((sum, block) => sum + block.repeats, 0);
  const missing = walk.blocks.reduce((sum, block) => sum + block.lostBefore + block.lostInside + block.lostAfter, 0);
  const picture =
    walk.ending === 'loop'
      ? html`<div class="walk looping" style="--columns:${walk.blocks.length}">${walk.blocks.map((block) => page(block, walk))}${backArrow(walk)}</div>`
      : html`<div class="walk">${row}<div class="end ${walk.ending}">${ENDS[walk.ending]}</div></div>`;
  return html`<figure>${picture}<figcaption>${walkSummary(list)}.
<span class="key"><i></i> item</span>
${repeats > 0 && html`<span class="key"><i class="repeat"></i> ${count(repeats, 'repeat')}</span>`}
${missing > 0 && html`<span class="key"><i class="lost"></i> ${digits(missing)} lost</span>`}</figcaption></figure>`;
}

function page(block: PageBlock, walk: WalkPicture): Markup {
  const { firstPage, lastPage, items, repeats, repeatsAt, repeatsPage, lostInside } = block;
  const merged = lastPage > firstPage;
  const stalled = walk.ending === 'stall' && items === 0;
  const dots =
    repeatsAt &&
    Array.from({ length: Math.min(items, MOST_DOTS) }, (_, n) =>
      repeatsAt.includes(n) ? html`<i class="repeat"></i>` : html`<i></i>`,
    );
  const origin =
    merged || repeatsPage === undefined
      ? ''
      : repeatsPage === firstPage
        ? ' on this page'
        : ` from page ${repeatsPage}`;
  return html`<div class="page${merged ? ' merged' : ''}${repeats + lostInside > 0 || stalled ? ' faulty' : ''}">
<b>${merged ? `${digits(firstPage)}–${digits(lastPage)}` : digits(firstPage)}</b>
<span class="dots">${dots}</span><small>${items === 0 ? 'empty' : count(items, 'item')}</small>
${repeats > 0 && html`<em>${count(repeats, 'repeat')}${origin}</em>`}${lostInside > 0 && html`<em>${digits(lostInside)} lost</em>`}</div>`;
}

function lost(amount: number): Markup | false {
  const dots = Array.from({ length: Math.min(amount, MOST_LOST_DOTS) }, () => html`<i class="lost"></i>`);
  return amount > 0 && html`<div class="gap"><span class="dots">${dots}</span><em>${digits(amount)} lost</em></div>`;
}

function backArrow({ blocks, loopsTo = 1 }: WalkPicture): Markup {
  const target = Math.max(
    0,
    blocks.findIndex(({ lastPage }) => lastPage >= loopsTo),
  );
  const span = blocks.length - target;
  return html`<div class="back" style="grid-column:${target + 1}/-1;--inset:${span === 1 ? 20 : 50 / span}%"></div>
<em class="back-label">↺ The cursor leads back to page ${digits(loopsTo)}</em>`;
}

/** Bars by page. Paging by offset shows as a ramp, since each page has more to skip. */
export function latencyFigure({ latency }: WalkPicture): Markup | false {
  const slowest = Math.max(0.1, ...latency.map(({ ms }) => ms));
  const [first, last] = [latency[0], latency.at(-1)];
  const bars = latency.map(
    ({ page: number, ms }) =>
      html`<span style="height:${Math.max(2, Math.round((100 * ms) / slowest))}%" title="page ${number}: ${ms} ms"></span>`,
  );
  const summary = `${first?.ms} ms at the start, ${last?.ms} ms at the end, ${slowest} ms at most`;
  return (
    latency.length > 1 &&
    html`<h4>Latency by page</h4><figure><div class="latency" role="img" aria-label="${summary}">${bars}</div><figcaption>${summary}.</figcaption></figure>`
  );
}
