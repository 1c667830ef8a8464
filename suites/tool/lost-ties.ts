import { canonicalJson, valueAt } from '../../harness/common/json.js';
import type { Walk } from '../../harness/history/operations.js';
import { fieldsOf } from '../../harness/schema/document.js';
import { tiesIn } from '../../harness/workloads/size-sequences.js';

export interface Departure {
  walk: Walk;
  reference: Walk;
  index: number;
}

export const TIE_ADVICE =
  'Items that tie in the sort order are lost where a page ends between them. Sort by a unique key, such as the time and then the id, and put all of it into the cursor.';

/** The walk goes on without an item that shares a value with the one before it. */
export function losesTie(departure: Departure, walks: Walk[]): boolean {
  const { walk, reference, index } = departure;
  const due = reference.items.at(index);
  const isSkipped = due !== undefined && !walk.items.has(due) && index < walk.items.length;
  if (!isSkipped || !tiesIn(reference.contents ?? []).includes(index)) return false;
  // A tool that skips an item at every boundary departs at size 1 too, and may meet a tie there by chance.
  return walk.sizes?.[0] !== 1 || skipsWholeRun(departure) || walks.some((each) => hasSoundBoundary(each, reference));
}

/** Several items are skipped, and they are all that share some value with the last one sent. */
function skipsWholeRun({ walk, reference: { items, contents = [] }, index }: Departure): boolean {
  const resumed = items.indexOf(walk.items.at(index) as string);
  const isRunOf = (path: string[]): boolean => {
    const values = contents.slice(index - 1, resumed + 1).map((item) => canonicalJson(valueAt(item, ...path)));
    return values.lastIndexOf(values[0] as string) === values.length - 2 && new Set(values).size === 2;
  };
  return resumed > index + 1 && fieldsOf(contents[index]).some(({ path }) => isRunOf(path));
}

function hasSoundBoundary({ pages, items }: Walk, reference: Walk): boolean {
  const placeOf = (index: number): number => reference.items.indexOf(items.at(index) as string);
  return pages
    .slice(1)
    .some(({ start, count }) => count > 0 && placeOf(start) > 0 && placeOf(start) === placeOf(start - 1) + 1);
}
