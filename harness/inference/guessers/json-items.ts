import { sum } from '../../common/collections.js';
import { canonicalJson, isObject } from '../../common/json.js';
import { objectsIn } from '../../schema/document.js';
import { bestNamed, nameAt, named, normalise, vocabulary } from '../../schema/names.js';
import type { Tool } from '../../schema/tool.js';
import type { JsonShape } from '../forms/json.js';
import type { Sample } from '../result.js';
import {
  type Collection,
  collectionsIn,
  isArray,
  isGroupOf,
  isNested,
  isReferredTo,
  isSiblingOf,
} from './collections.js';

const ITEMS = vocabulary('items results data nodes entries records rows hits values list result', 'edges');
const BESIDE_ITEMS = /^(errors|warnings|notes|facets|filters|fields|columns|links|tags|hints|suggestions)$/;
/** A result that only echoes its size differs by less than this between two sizes. */
const ECHO_CHARACTERS = 40;

/** `samples` are first pages, from the shortest to the longest. Several layouts are a tie that they cannot settle. */
export function guessJsonItems(tool: Tool, samples: Sample[]): JsonShape[] {
  const [small, large] = [samples[0], samples.at(-1)] as [Sample, Sample];
  const all = collectionsIn(tool, samples);
  const growing = all.filter(grows);
  if (growing.length > 0) return bySize(growing, all, samples);
  // If the result follows the size and no array does, they are all beside the items.
  if (small.size !== large.size && large.text.length - small.text.length > ECHO_CHARACTERS) return [];
  const outer = all.filter((each) => !isNested(each));
  const filled = outer.filter((each) => !isBesideItems(tool, each, outer.length === 1));
  const own = filled.filter((a) => !filled.some((b) => a !== b && isReferredTo(a, b) && !isReferredTo(b, a)));
  const inner = all.filter((nested) => own.some((each) => isGroupOf(each, nested)));
  const rivals = likeliest(own.some((each) => isArray(each) && each.items.length > 0) ? own.filter(isArray) : own);
  const groups = inner.slice(0, 1).map(({ path }): JsonShape => ({ paths: [path] }));
  return [...rivals, ...(rivals.length === 1 ? groups : [])];
}

/** `results: {}`, as an object that is keyed by id has it when there is no item. */
export const hasEmptyObjectOfItems = ({ data }: Sample): boolean =>
  named(objectsIn(data), ITEMS.sure).some(({ value }) => Object.keys(value as object).length === 0);

/** Where several places grow, a page that is one longer than each shows which of them the size counts. */
export function tellingSizes(tool: Tool, samples: Sample[]): number[] {
  const growing = collectionsIn(tool, samples).filter((each) => grows(each) && isArray(each));
  return growing.length > 1 ? growing.slice(0, 3).map(({ items }) => items.length + 1) : [];
}

const grows = ({ counts }: Collection): boolean => (counts[0] ?? 0) < (counts.at(-1) ?? 0);

/** The places that hold as many items as were asked for: one, or several together, or each of several. */
function bySize(growing: Collection[], all: Collection[], samples: Sample[]): JsonShape[] {
  const hitsOf = (counts: number[]): number =>
    sum([...samples.entries()], ([n, { size }]) =>
      size === undefined ? 0 : counts[n] === size ? 1 : (counts[n] ?? 0) > size ? -1 : 0,
    );
  const most = Math.max(...growing.map(({ counts }) => hitsOf(counts)));
  const arrays = growing.filter(isArray);
  // One of several arrays may have all its items on the shortest page already.
  const withSiblings = all.filter((each) => arrays.some((array) => each === array || isSiblingOf(each, array)));
  const hitsTogether = (parts: Collection[]): number =>
    hitsOf(samples.map((_, n) => sum(parts, ({ counts }) => counts[n] ?? 0)));
  const parts = hitsTogether(withSiblings) >= hitsTogether(arrays) ? withSiblings : arrays;
  if (parts.length > 1 && hitsTogether(parts) > Math.max(0, most)) return [{ paths: parts.map(({ path }) => path) }];

  const isFull = ({ counts, items }: Collection): boolean =>
    samples.every(({ size }, n) => size === undefined || counts[n] === Math.min(size, items.length));
  const peers = arrays.filter((array) => isFull(array) && isObject(array.items[0]));
  if (
    peers.length > 1 &&
    peers.every((a) => peers.every((b) => a === b || (a.counts.join() !== b.counts.join() && !isReferredTo(a, b))))
  )
    return [{ paths: peers.map(({ path }) => path), isEachSized: true }];

  const best = growing.filter(({ counts }) => most <= 0 || hitsOf(counts) === most);
  const outer = best.filter((each) => !isNested(each));
  // One array within each of the first items says nothing, unless it is the one that the size counts.
  const rivals = outer.length > 0 ? outer : best;
  const readAlike = new Set(rivals.map(({ counts }) => counts.join())).size === 1;
  // Of arrays that run side by side, one whose values all differ tells the items apart.
  const distinct = rivals.filter(({ items }) => new Set(items.map(canonicalJson)).size === items.length);
  const [first, ...others] = likeliest(readAlike && distinct.length > 0 ? distinct : rivals);
  return first ? [first, ...(readAlike ? [] : others)] : [];
}

function isBesideItems({ name }: Tool, collection: Collection, isOnlyArray: boolean): boolean {
  if (!BESIDE_ITEMS.test(nameAt(collection))) return false;
  // For `list_tags`, the tags are the items.
  const isSubject = normalise(name).includes(nameAt(collection).slice(0, -1));
  return !isOnlyArray || !(isObject(collection.items[0]) || isSubject);
}

const firstWithAny = (...choices: Collection[][]): Collection[] => choices.find(({ length }) => length > 0) ?? [];

/** Those that hold objects, or else anything, and among them those with a usual name. */
function likeliest(all: Collection[]): JsonShape[] {
  const ofObjects = all.filter(({ items }) => isObject(items[0]));
  const fullest = firstWithAny(
    ofObjects,
    all.filter(({ items }) => items.length > 0),
    all,
  );
  return firstWithAny(bestNamed(fullest, ITEMS), fullest).map(({ path }) => ({ paths: [path] }));
}
