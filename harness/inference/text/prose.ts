import type { PageFacts } from '../../paging/paged-list.js';
import { mayBe } from '../../schema/arguments.js';
import { normalise } from '../../schema/names.js';
import type { Tool } from '../../schema/tool.js';
import { type PagingInputs, type Sentences, styleOf } from '../model.js';
import { pageCountIn, partIn, rangeIn, SAYING_TOTAL, totalsIn } from './counts.js';
import { numbersIn } from './lines.js';
import { type Mention, mentionsIn } from './mentions.js';

interface FirstPage {
  items: unknown[];
  frame: string;
  size?: number;
}

const NO_VALUE = /^(|null|none|nil|undefined|n\/a|-|~|\(none)$/i;
const PLACEHOLDER = /^[<{[]\w+[>}\]]?$/;
const BACKWARD = /prev|back|current|last/i;
/** "Page 1" may be a heading. These words before it make it the way on. */
const INSTRUCTING = /^(use|using|pass|with|set|specify|provide|try|request|add)$/i;

/** `pages` are first pages at several sizes. On those, a position that lies ahead is the way on, and any other is an echo. */
export function guessSentences(tool: Tool, inputs: PagingInputs, pages: FirstPage[], isWhole = false): Sentences {
  const mentions = pages.flatMap(({ frame }) => mentionsIn(frame, ownNames(inputs)));
  const ahead = mentions.filter((mention) => leadsOn(inputs, mention));
  const best = ahead.find((mention) => isOwn(inputs, mention)) ?? ahead[0];
  return {
    wayOn: best && wordingOf(best),
    totalWording: pages.some(({ frame }) => rangeIn(frame))
      ? undefined
      : (wordingOfTotal(pages, isWhole) ?? (inputs.size && !inputs.position ? totalOfEachPage(pages) : undefined)),
    countsPages: pages.some(({ frame }) => pageCountIn(frame)?.page === 1),
    statesRanges: pages.some(hasRangeOfItems),
    argumentNames: tool.arguments.map(({ name }) => name),
  };
}

export function readSentences(
  { wayOn, totalWording, countsPages, statesRanges, argumentNames }: Sentences,
  inputs: PagingInputs,
  frame: string,
): Pick<PageFacts, 'hasMore' | 'total' | 'range' | 'hint'> {
  const mentions = wayOn === undefined ? [] : mentionsIn(frame, ownNames(inputs));
  const mention = mentions.find((each) => wordingOf(each) === wayOn && !NO_VALUE.test(each.value));
  const range = statesRanges ? rangeIn(frame) : undefined;
  const place = countsPages ? pageCountIn(frame) : undefined;
  // A range that counts from 0 ends one short of the total.
  const slack = wayOn === undefined ? 0 : 1;
  const byCount = place ? place.page < place.pages : range && range.to + slack < range.total;
  return {
    // A model stops where the sentence that told it to go on is gone, and so do we, unless a count says otherwise.
    hasMore: wayOn === undefined ? byCount : mention !== undefined || byCount === true,
    total: range?.total ?? (totalWording === undefined ? undefined : totalsIn(frame)[totalWording]),
    range,
    hint: mention && {
      text: mention.text,
      value: positionIn(inputs, mention),
      lacking: isLacking(inputs, argumentNames, mention) ? mention.name : undefined,
    },
  };
}

const isOwn = ({ position }: PagingInputs, mention: Mention): boolean =>
  position !== undefined && [normalise(mention.name), argumentIn(mention)].includes(position.name);

function leadsOn(inputs: PagingInputs, mention: Mention): boolean {
  const { name, lead, direction, value, isLiteral } = mention;
  if (BACKWARD.test(lead) || direction === 'prev' || NO_VALUE.test(value) || PLACEHOLDER.test(value)) return false;
  const isInstruction = INSTRUCTING.test(lead) || saysNext(mention);
  if (/^page$/i.test(name) && !isInstruction && !isLiteral) return false;

  const style = styleOf(inputs);
  const namesCursor = isOwn(inputs, mention) || /cursor|token/i.test(name);
  if (style === 'cursor') return namesCursor;
  if (!/^\d+$/.test(value)) return style === 'none' && namesCursor;
  return Number(value) > (inputs.position?.origin ?? 0) && (isOwn(inputs, mention) || isInstruction);
}

/** Undefined if the sentence is not in the terms of the tool's own argument, as a page number is not for an offset. */
function positionIn(inputs: PagingInputs, mention: Mention): unknown {
  const { position } = inputs;
  if (!position) return undefined;
  const { value } = mention;
  const isNumber = /^\d+$/.test(value);
  if (position.style === 'cursor') return isNumber && !mayBe(position, 'string') ? Number(value) : value;
  const isInOwnTerms = argumentIn(mention).includes('page') === (position.style === 'page');
  return isNumber && (isInOwnTerms || isOwn(inputs, mention)) ? Number(value) : undefined;
}

/** Where the tool has a position, only a name that a model is told to type counts as lacking. */
function isLacking({ position }: PagingInputs, argumentNames: string[], mention: Mention): boolean {
  const isDictated = mention.isLiteral && INSTRUCTING.test(mention.lead) && !saysNext(mention);
  return !argumentNames.some((name) => name.includes(argumentIn(mention))) && (isDictated || !position);
}

export const ownNames = ({ position }: PagingInputs): string[] => position?.path.slice(-1) ?? [];

/** Until the position is known, a sentence may tell it under the name of any argument. */
export const positionNames = (tool: Tool, inputs: PagingInputs): string[] =>
  inputs.position ? ownNames(inputs) : tool.arguments.flatMap(({ path }) => path.slice(-1));

const wordingOf = ({ direction, lead, name }: Mention): string => `${direction} ${lead} ${name}`.toLowerCase();

const saysNext = ({ lead, name }: Mention): boolean => /^next$/i.test(lead) || /^next/i.test(name);

const argumentIn = ({ name }: Mention): string => normalise(name).replace(/^next/, '');

/** A range that fits neither the items nor the size counts something else. */
function hasRangeOfItems({ frame, items, size }: FirstPage): boolean {
  const range = rangeIn(frame);
  return range !== undefined && (items.length === size || [0, 1].includes(items.length - (range.to - range.from)));
}

/** "Found 10" on a page of 10 is the length of the page. A total stays the same at every size. */
function wordingOfTotal(pages: FirstPage[], isWhole: boolean): number | undefined {
  const stated = pages.map(({ frame }) => totalsIn(frame));
  // In "34 of 212 match", the first number does not follow the page, so the second is not the length of this list.
  const parts = new Set(pages.map(({ frame }) => partIn(frame)));
  const isOfOther =
    parts.size === 1 && !parts.has(undefined) && new Set(pages.map(({ items }) => items.length)).size > 1;
  // In "120 searched in total, 45 matched", it is the other number that counts the list.
  const length = pages.at(-1)?.items.length ?? 0;
  const statesLength =
    isWhole &&
    pages.some(({ items }) => items.length < length) &&
    pages.every(({ frame }) => numbersIn(frame).includes(length));
  const isTotal = (total: number, wording: number): boolean =>
    (total === length || !statesLength) &&
    !(wording === 0 && isOfOther) &&
    stated.every((each) => (each[wording] ?? total) === total) &&
    pages.some(({ items }) => items.length < total);
  const candidates = stated.flatMap((each) =>
    each.flatMap((total, wording) => (total !== undefined && isTotal(total, wording) ? [{ total, wording }] : [])),
  );
  const agree = new Set(candidates.map(({ total }) => total)).size === 1;
  return agree ? candidates[0]?.wording : undefined;
}

/** "Total: 10" on a page of 10, whatever the size. It is called a total, so it is judged as one. */
function totalOfEachPage(pages: FirstPage[]): number | undefined {
  const wording = SAYING_TOTAL.find((each) =>
    pages.every(({ frame, items }) => totalsIn(frame)[each] === items.length),
  );
  return new Set(pages.map(({ items }) => items.length)).size > 1 ? wording : undefined;
}
