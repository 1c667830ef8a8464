import { csvParseRows } from 'd3-dsv';
import type { JsonObject } from '../common/json.js';

const HEADER_WITH_CURSOR = /^(?:[\w ]{1,60},){1,100}(?:next_?)?cursor\r?(?:\n|$)/i;

/** A CSV table whose last column holds the cursor. Read as lines, an item would differ whenever it ends a page. */
export function rowsWithCursorIn(text: string): JsonObject[] | undefined {
  if (!HEADER_WITH_CURSOR.test(text)) return undefined;
  const [columns = [], ...rows] = csvParseRows(text.trimEnd());
  if (rows.some(({ length }) => length !== columns.length)) return undefined;
  return rows.map((cells) => Object.fromEntries(columns.map((column, n) => [column, cells[n]])));
}
