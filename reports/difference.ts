import type { Difference } from '../harness/report/report.js';
import { grouped } from './grouped.js';
import { digits, someOf } from './text.js';

export type FieldChange = Difference['changed'][number];

export interface ChangedItem {
  id: string;
  page: number;
  fields: FieldChange[];
}

const ITEMS_SHOWN = 3;
const FIELDS_SHOWN = 5;
const RANGES_SHOWN = 8;
const SHORT_VALUE = 30;

/** The report has an entry for each field, and a reader wants one for each item. */
export function changedItems({ changed }: Difference): ChangedItem[] {
  return grouped(changed, ({ id, page }) => [id, page]).map((fields) => ({
    id: fields[0].id,
    page: fields[0].page,
    fields,
  }));
}

/** "on page 2", or "on pages 2–5, 9". */
export function pageRanges(numbers: number[]): string {
  const pages = [...new Set(numbers)].sort((a, b) => a - b);
  const starts = pages.filter((page, n) => pages[n - 1] !== page - 1);
  const ends = pages.filter((page, n) => pages[n + 1] !== page + 1);
  const ranges = starts.map((start, n) => (start === ends[n] ? `${start}` : `${start}–${ends[n]}`));
  return pages.length === 0 ? '' : `on ${pages.length === 1 ? 'page' : 'pages'} ${someOf(ranges, RANGES_SHOWN)}`;
}

export function differenceLines(difference: Difference): string[] {
  const { counts, missing, extra } = difference;
  const some = <T>(kind: keyof typeof counts, items: T[], linesOf: (item: T) => string | string[]): string[] => {
    const shown = items.slice(0, ITEMS_SHOWN);
    const rest = counts[kind] - shown.length;
    return [...shown.flatMap(linesOf), ...(rest > 0 ? [`… and ${digits(rest)} more ${kind}`] : [])];
  };
  return [
    ...some('missing', missing, ({ id, where }) => `missing ${JSON.stringify(id)}, ${where}`),
    ...some('extra', extra, ({ id, page }) => `extra ${JSON.stringify(id)}, on page ${page}`),
    ...some('changed', changedItems(difference), changeLines),
  ];
}

function changeLines({ id, fields }: ChangedItem): string[] {
  const title = `changed ${JSON.stringify(id)}:`;
  const lines = fields.slice(0, FIELDS_SHOWN).flatMap(fieldLines);
  if (fields.length > FIELDS_SHOWN) lines.push(`… and ${digits(fields.length - FIELDS_SHOWN)} more`);
  return lines.length === 1 ? [`${title} ${lines[0]}`] : [title, ...lines.map((line) => `  ${line}`)];
}

/** Long values go one above the other, where the eye finds the place at which they part. */
function fieldLines({ field, expected, actual }: FieldChange): string[] {
  if (Math.min(expected.length, actual.length) <= SHORT_VALUE) return [`${field} is ${actual}, not ${expected}`];
  return [field, `  is  ${actual}`, `  not ${expected}`];
}
