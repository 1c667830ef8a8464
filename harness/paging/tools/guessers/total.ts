import { sum } from '../../../collections.js';
import { valueAt } from '../../../json.js';
import { agreeing, type Field, fieldsOf } from '../document.js';
import type { PagingModel, Place } from '../model.js';
import { dotted, nameAt, named, normalise } from '../names.js';
import { countIn } from '../read/signs.js';
import type { Tool } from '../tool.js';
import { TOTAL_NAMES } from '../vocabularies.js';

/** Elsewhere a "total" may be of anything, such as money. */
const PAGING_SECTION = /meta|pag(e|ing|ination)|info/i;
const MONEY_NAMES = ['currency', 'subtotal', 'tax'];
const SAYS_ESTIMATE = /\btotal\w*[^.]{0,40}\b(estimat|approximat)|\b(estimated?|approximate) (total|count)/i;

/** The field that counts the whole list. `lengths` are those of the first pages, and `whole` are all items, if known. */
export function guessTotal(
  tool: Tool,
  { layout }: Pick<PagingModel, 'layout'>,
  fieldSets: Field[][],
  lengths: number[],
  whole: unknown[] | undefined,
): Place | undefined {
  if (SAYS_ESTIMATE.test(tool.description) || fieldSets.flat().some(marksEstimate)) return undefined;
  const [itemsPath = [], ...otherArrays] = layout.form === 'json' ? layout.paths : [];
  const isInBytes = layout.form === 'chunks' && !layout.wrapping;
  const own = [
    ...(otherArrays.length === 0 ? [`total${normalise(itemsPath.at(-1) ?? '')}`] : []),
    ...(isInBytes ? ['totalbytes'] : []),
  ];
  const isPlaced = ({ path, value }: Field): boolean => {
    const section = dotted(path.slice(0, -1));
    const isBesideItems = path.length === 1 || section === dotted(itemsPath.slice(0, -1));
    return (isBesideItems || PAGING_SECTION.test(section)) && (value === null || countIn(value) !== undefined);
  };
  const field = agreeing(fieldSets, (fields) => {
    const placed = fields.filter(isPlaced);
    const usual = [...named(placed, [...TOTAL_NAMES.sure, ...own]), ...exactTotalsIn(fields)];
    const all = [...usual, ...named(placed, TOTAL_NAMES.possible)];
    const right = all.filter(({ value }) => whole !== undefined && countIn(value) === whole.length);
    if (right.length > 0) return right;
    const sure = usual.filter((each) => !isAmount(each, fields, whole ?? []));
    return sure.length > 0 || layout.form !== 'json'
      ? sure
      : placed.filter((each) => countsList(each, fieldSets, lengths));
  });
  return field && { path: field.path };
}

/** `total: { value: 63, relation: "eq" }`. Under any other relation, the value is only a bound. */
const exactTotalsIn = (fields: Field[]): Field[] =>
  fields.filter(
    ({ path }) => path.slice(-2).join() === 'total,value' && valueAmong(fields, path.with(-1, 'relation')) === 'eq',
  );

/** A `count` that is the same at each size counts the list, and so does a `totalSize` beside a `size` that counts the page. */
function countsList({ path, value }: Field, fieldSets: Field[][], lengths: number[]): boolean {
  const holdsOnEachPage = (at: string[], due: (length: number) => unknown): boolean =>
    lengths.every((length, n) => valueAmong(fieldSets[n] ?? [], at) === due(length));
  const followsSize = new Set(lengths).size > 1;
  if (!followsSize || !holdsOnEachPage(path, () => value) || Number(value) <= Math.min(...lengths)) return false;
  const [, unit] = /^total(.+)/.exec(nameAt({ path })) ?? [];
  return unit ? holdsOnEachPage(path.with(-1, unit), Number) : nameAt({ path }) === 'count';
}

const valueAmong = (fields: Field[], at: string[]): unknown =>
  fields.find(({ path }) => dotted(path) === dotted(at))?.value;

/** `total_is_estimate: true`, or `totalIsExact: false`. */
const marksEstimate = (field: Field): boolean =>
  typeof field.value === 'boolean' &&
  (field.value ? /estimate|approx/ : /^(?=.*(total|count)).*exact/).test(nameAt(field));

/** A bare "total" that stands beside a currency, or is the sum of a column. */
function isAmount(total: Field, fields: Field[], items: unknown[]): boolean {
  const isSumOf = ({ path }: Field): boolean => sum(items, (item) => Number(valueAt(item, ...path))) === total.value;
  const isOfMoney = total.path.length === 1 && named(fields, MONEY_NAMES).length > 0;
  return nameAt(total) === 'total' && (isOfMoney || (items.length > 1 && fieldsOf(items[0]).some(isSumOf)));
}
