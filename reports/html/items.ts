import type { CheckResult } from '../../harness/report/report.js';
import type { ChangedItem, FieldChange } from '../difference.js';
import { itemGroupsOf } from '../items.js';
import { atLeast } from '../text.js';
import { html, type Markup, nameList } from './markup.js';

const MOST = { fields: 10, itemsInFull: 5 };

export function itemList(result: CheckResult): Markup | false {
  const rows = itemGroupsOf(result).map(
    ({ what, count, isLowerBound, ids, changes = [] }) =>
      html`<li><b>${atLeast(count, isLowerBound)} ${what}${ids.length > 0 && ':'}</b> ${nameList(ids, isLowerBound ? Number.POSITIVE_INFINITY : count)}${fieldTables(changes)}</li>`,
  );
  return rows.length > 0 && html`<ul class="items">${rows}</ul>`;
}

function fieldTables(items: ChangedItem[]): Markup[] {
  const shown = items.length > MOST.itemsInFull ? items.slice(0, 1) : items;
  return shown.map(({ id, fields }) => {
    const title = html`<caption>${shown.length < items.length && 'For example, '}<code>${id}</code></caption>`;
    return html`<table class="plain fields">${items.length > 1 && title}<thead><tr><th scope="col">Field</th><th scope="col">In the baseline</th><th scope="col">On the page</th></tr></thead><tbody>${fields.slice(0, MOST.fields).map(fieldRow)}</tbody></table>`;
  });
}

function fieldRow({ field, expected, actual }: FieldChange): Markup {
  const value = (text: string, other: string): Markup =>
    text === 'absent'
      ? html`<em>absent</em>`
      : html`<code>${other === 'absent' ? text : withDifferenceMarked(text, other)}</code>`;
  return html`<tr><td><code>${field}</code></td><td>${value(expected, actual)}</td><td>${value(actual, expected)}</td></tr>`;
}

function withDifferenceMarked(text: string, other: string): Markup {
  const [own, theirs] = [[...text], [...other]];
  const shortest = Math.min(own.length, theirs.length);
  let [start, end] = [0, 0];
  while (start < shortest && own[start] === theirs[start]) start++;
  while (start + end < shortest && own.at(-1 - end) === theirs.at(-1 - end)) end++;
  const part = (from: number, to?: number): string => own.slice(from, to).join('');
  return html`${part(0, start)}<mark>${part(start, own.length - end)}</mark>${part(own.length - end)}`;
}
