import type { ListReport, PageBlock, RunReport, WalkPicture } from '../../harness/report/report.js';
import { atLeast, count, digits } from '../text.js';
import { listSummary, nounsOf, pictureSummary, totalOf } from '../walk-text.js';
import { type Content, html, type Markup } from './markup.js';
import { boundaryBoxes, gapBox, type PicturedList, pageBox } from './page.js';

const ENDS = { end: 'end', stall: 'and so on, for ever', broken: '✗ next page fails', cut: 'more, not read' };
const CLIENT_ENDS = { ...ENDS, broken: 'we send an error', cut: 'the client stops here' };

/** A walk as a row of pages, with one dot an item: that of a finding if it has its `own`, or else the list's. */
export function walkFigure(run: RunReport, list: ListReport, own?: WalkPicture): Markup | undefined {
  const walk = own ?? list.walk;
  if (!walk) return undefined;
  const summary = own || run.role === 'client' ? pictureSummary(walk, list, run) : listSummary(list, run);
  const pictured = { ...list, isLowerBound: walk.isLowerBound };
  const picture = walk.ending === 'loop' ? loop(walk, pictured) : row(walk, pictured, endBox(walk.ending, run));
  return html`<figure>${walk.label && html`<h4>${walk.label}</h4>`}${picture}<figcaption>${summary}. ${legend(walk, list)}</figcaption></figure>`;
}

function row({ blocks, ending }: WalkPicture, list: PicturedList, end: Markup): Markup {
  const boxes = blocks.map((block) => [
    gapBox(block.lostBefore, list),
    pageBox(block, list, ending === 'stall' && block.items === 0),
    boundaryBoxes(block, list),
  ]);
  return html`<div class="walk">${boxes}${end}</div>`;
}

function endBox(ending: keyof typeof ENDS, { role }: RunReport): Markup {
  if (role !== 'client') return html`<div class="end ${ending}">${ENDS[ending]}</div>`;
  return html`<div class="end ${ending === 'cut' ? 'stopped' : ending}">${CLIENT_ENDS[ending]}</div>`;
}

/** One column a block, so that the arrow can span them. What lies between two blocks goes into the first. */
function loop({ blocks, loopsTo = 1 }: WalkPicture, list: PicturedList): Markup {
  const box = (block: PageBlock): Markup =>
    pageBox(block, list, false, [gapBox(block.lostBefore, list), boundaryBoxes(block, list)]);
  const target = Math.max(
    0,
    blocks.findIndex(({ lastPage }) => lastPage >= loopsTo),
  );
  const span = Math.max(1, blocks.length - target);
  return html`<div class="walk looping" style="--columns:${blocks.length};--target:${target + 1};--span:${span}">${blocks.map(box)}
<div class="back${span === 1 ? ' short' : ''}"></div>
<em class="back-label">↺ The cursor leads back to ${nounsOf(list).page} ${digits(loopsTo)}</em></div>`;
}

function legend(walk: WalkPicture, list: ListReport): Content {
  const repeats = totalOf(walk, (block) => block.repeats);
  const lost = totalOf(walk, (block) => block.lostBefore + block.lostInside + block.lostAfter);
  const changed = totalOf(walk, (block) => block.changed);
  const unprobed = totalOf(walk, (block) => block.unprobed);
  const key = (dot: string, text: string): Markup =>
    html` <span class="key">${list.unit === undefined && html`<i class="${dot}"></i> `}${text}</span>`;
  return [
    list.unit === undefined &&
      walk.blocks.some(({ repeatsAt, items }) => repeatsAt && items > 0) &&
      key('item', 'item'),
    repeats > 0 && key('repeat', count(repeats, 'repeat')),
    lost > 0 && key('lost', `${atLeast(lost, unprobed > 0 || walk.isLowerBound)} lost`),
    changed > 0 && key('changed', `${digits(changed)} unlike the baseline`),
    unprobed > 0 &&
      html` <span class="key"><b>?</b> ${digits(unprobed)} ${unprobed === 1 ? 'boundary' : 'boundaries'} not probed for a loss</span>`,
  ];
}
