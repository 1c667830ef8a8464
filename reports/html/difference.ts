import type { Difference } from '../../harness/report.js';
import { type ChangedItem, changedItems, type FieldChange, pageRanges } from '../difference.js';
import { grouped } from '../grouped.js';
import { count, digits, someOf } from '../text.js';
import { type Content, html, type Markup } from './markup.js';

/** The JSON report holds up to 10,000 of each kind. These keep the page small. */
const MOST = { groups: 25, fields: 10, itemsInFull: 5, itemsAsExamples: 1 };
const ROWS_SHOWN_OPEN = 12;

type Group<T> = [T, ...T[]];

export function differenceList(difference: Difference): Markup {
  const { counts, missing, extra } = difference;
  const fieldsOf = ({ fields }: ChangedItem): string[] => fields.map(({ field }) => field);
  const rows = [
    ...rowsOf(
      'missing',
      counts,
      grouped(missing, ({ where }) => where),
      ([{ where }]) => where,
    ),
    ...rowsOf(
      'extra',
      counts,
      grouped(extra, () => 0),
      (items) => `on ${pageRanges(items.map(({ page }) => page))}`,
    ),
    ...rowsOf(
      'changed',
      counts,
      grouped(changedItems(difference), fieldsOf),
      (items) =>
        html`on ${pageRanges(items.map(({ page }) => page))}, in <code>${someOf(fieldsOf(items[0]), MOST.fields)}</code>${changes(items)}`,
    ),
  ];
  const total = counts.missing + counts.extra + counts.changed;
  return html`<details${rows.length <= ROWS_SHOWN_OPEN && html` open`}><summary>Difference from the baseline (${count(total, 'item')})</summary><ul class="difference">${rows}</ul></details>`;
}

function rowsOf<T extends { id: string }>(
  kind: keyof Difference['counts'],
  counts: Difference['counts'],
  groups: Group<T>[],
  describe: (items: Group<T>) => Content,
): Markup[] {
  const shown = groups.slice(0, MOST.groups);
  const rows = shown.map(
    (items) => html`<li><b>${digits(items.length)} ${kind}:</b> ${rangeOf(items)}, ${describe(items)}</li>`,
  );
  const [rest, listed] = [counts[kind] - shown.flat().length, groups.flat().length];
  const inJson = listed === counts[kind] ? 'them all' : `the first ${digits(listed)}`;
  const more = html`<li class="muted">… and ${digits(rest)} more ${kind}. The JSON report names ${inJson}.</li>`;
  return rest > 0 ? [...rows, more] : rows;
}

function rangeOf(items: Group<{ id: string }>): Content {
  const names = items.map(({ id }) => id);
  if (names.length > MOST.itemsInFull) return html`from <code>${names[0]}</code> to <code>${names.at(-1)}</code>`;
  return names.map((id, n) => html`${n > 0 && ', '}<code>${id}</code>`);
}

function changes(items: ChangedItem[]): Markup[] {
  const shown = items.length > MOST.itemsInFull ? items.slice(0, MOST.itemsAsExamples) : items;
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
