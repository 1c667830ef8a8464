import type { Report } from '../../harness/report/report.js';
import type { Cell } from '../summary.js';
import { count } from '../text.js';
import { halvesOf, labelOf } from '../wire-text.js';
import { wireAnchor } from './anchors.js';
import { around, type Content, html, type Markup } from './markup.js';

const CUT = /(…\[[\d,]+ characters? cut\]…)/;

export function wireLink(report: Report, cell: Cell): Markup | false {
  return (
    Boolean(cell.result.exchanges?.length) && html`<a class="to-wire" href="#${wireAnchor(report, cell)}">Wire log</a>`
  );
}

export function wireLog(report: Report, cell: Cell, isOpen: boolean): Markup | false {
  const { exchanges = [] } = cell.result;
  const entries = exchanges.map((exchange, n) => {
    const halves = halvesOf(exchange, cell.run).map(
      ([caption, text]) => html`<small>${caption}</small><pre>${marked(text, exchange.focus)}</pre>`,
    );
    return html`<li><b>${labelOf(exchange, n)}</b>\n${halves}</li>`;
  });
  // The anchor is inside, since a browser then opens the log for a link to it.
  return (
    exchanges.length > 0 &&
    html`<details class="wire"${isOpen && html` open`}><summary>Wire log (${count(exchanges.length, 'exchange')})</summary><ol id="${wireAnchor(report, cell)}">${entries}</ol></details>`
  );
}

function marked(text: string, focus: string | undefined): Content {
  const plain = (part: string): Content => (focus ? around(part, patternOf(focus), highlight) : part);
  return around(text, CUT, (cut) => html`<span class="cut">${cut}</span>`, plain);
}

const highlight = (text: string): Markup => html`<mark>${text}</mark>`;

/** A focus such as `1` or `book-1` must not light up inside `10` or `book-12`. */
function patternOf(focus: string): RegExp {
  const literal = focus.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  // In JSON, a word that follows a line break has the "n" of its escape before it.
  const start = /^\w/.test(focus) ? '(?<=^|\\W|\\\\[nrt])' : '';
  return new RegExp(`${start}(${literal})${/\w$/.test(focus) ? '(?!\\w)' : ''}`);
}
