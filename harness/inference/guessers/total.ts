import { sum } from '../../common/collections.js';
import { valueAt } from '../../common/json.js';
import { agreeing, type Field, fieldsOf } from '../../schema/document.js';
import { dotted, nameAt, named, normalise } from '../../schema/names.js';
import type { PagingModel, Place } from '../model.js';
import { countIn } from '../read/signs.js';
import { TOTAL_NAMES } from '../vocabularies.js';

/** Elsewhere a "total" may be of anything, such as money. */
const PAGING_SECTION = /meta|pag(e|ing|ination)|info/i;
const MONEY_NAMES = ['currency', 'subtotal', 'tax'];
/** Hardly any list has so few bytes. */
const FEWEST_BYTES = 1000;

/** The fields and the items of some first pages, the shortest first. The fields that are promised follow theirs. */
export interface FirstPages {
  fieldSets: Field[][];
  itemSets: unknown[][];
  /** The last of them is the whole list. */
  isWhole: boolean;
}

/** The field that counts the whole list. */
export function guessTotal({ layout }: Pick<PagingModel, 'layout'>, pages: FirstPages): Place | undefined {
  const { fieldSets, itemSets, isWhole } = pages;
  if (fieldSets.flat().some(marksEstimate)) return undefined;
  const whole = isWhole ? itemSets.at(-1) : undefined;
  const [itemsPath = [], ...otherArrays] = layout.paths ?? [];
  const byKey = otherArrays.length === 0 ? [`total${normalise(itemsPath.at(-1) ?? '')}`] : [];
  const names = [...TOTAL_NAMES.sure, ...byKey, ...(layout.totalNames ?? [])];
  const isPlaced = ({ path, value }: Field): boolean => {
    const section = dotted(path.slice(0, -1));
    const isBesideItems = path.length === 1 || section === dotted(itemsPath.slice(0, -1));
    return (isBesideItems || PAGING_SECTION.test(section)) && (value === null || countIn(value) !== undefined);
  };
  const field = agreeing(fieldSets, (fields) => {
    const placed = fields.filter(isPlaced);
    const usual = [...named(placed, names), ...exactTotalsIn(fields)];
    const all = [...usual, ...named(placed, TOTAL_NAMES.possible)];
    const right = all.filter(({ value }) => whole !== undefined && countIn(value) === whole.length);
    if (right.length > 0) return right;
    const sure = usual.filter((each) => !isAmount(each, fields, itemSets.at(-1) ?? []));
    const likely = layout.paths ? placed.filter((each) => countsList(each, pages)) : [];
    return sure.length > 0 ? sure : likely;
  });
  return field && { path: field.path };
}

/** `total: { value: 63, relation: "eq" }`. Under any other relation, the value is only a bound. */
const exactTotalsIn = (fields: Field[]): Field[] =>
  fields.filter(
    ({ path }) => path.slice(-2).join() === 'total,value' && valueAmong(fields, path.with(-1, 'relation')) === 'eq',
  );

/** A `count` or a `totalSize` that is the same at each size, and so does not count the page, nor what is left after it. */
function countsList({ path, value }: Field, { fieldSets, itemSets }: FirstPages): boolean {
  const holdsOnEachPage = (at: string[], due: (length: number) => unknown): boolean =>
    itemSets.every(({ length }, n) => valueAmong(fieldSets[n] ?? [], at) === due(length));
  const lengths = itemSets.map(({ length }) => length);
  // Where no size shortens the page, a little more than its length may be the size that it was cut to.
  const least = Math.min(...lengths) * (new Set(lengths).size > 1 ? 1 : 2);
  if (least === 0 || !(Number(value) > least) || !holdsOnEachPage(path, () => value)) return false;
  if (nameAt({ path }) !== 'totalsize') return /^(odata)?count$/.test(nameAt({ path }));
  const hasSizedItems = fieldsOf(itemSets.at(-1)?.[0]).some((field) => /size|bytes|length/.test(nameAt(field)));
  return holdsOnEachPage(path.with(-1, 'size'), Number) || (!hasSizedItems && Number(value) < FEWEST_BYTES);
}

const valueAmong = (fields: Field[], at: string[]): unknown =>
  fields.find(({ path }) => dotted(path) === dotted(at))?.value;

/** `total_is_estimate: true`, or `totalIsExact: false`. */
const marksEstimate = (field: Field): boolean =>
  typeof field.value === 'boolean' &&
  (field.value ? /estimate|approx|(total|count)\w*capped/ : /^(?=.*(total|count|found)).*exact/).test(nameAt(field));

/** A bare "total" that stands beside a currency, or is the sum of a column. */
function isAmount(total: Field, fields: Field[], items: unknown[]): boolean {
  const isSumOf = ({ path }: Field): boolean => sum(items, (item) => Number(valueAt(item, ...path))) === total.value;
  const isOfMoney = total.path.length === 1 && named(fields, MONEY_NAMES).length > 0;
  return nameAt(total) === 'total' && (isOfMoney || (items.length > 1 && fieldsOf(items[0]).some(isSumOf)));
}
