import type { Hint, PageFacts } from '../../paged-list.js';
import type { Inputs } from '../inputs.js';
import { styleOf } from '../inputs.js';
import type { Content } from '../layout.js';
import { normalise } from '../names.js';
import type { Probe } from '../probe.js';
import type { Parameter } from '../schema.js';
import { mayBe } from '../schema.js';
import { pageCountIn, rangeIn, totalsIn } from './counts.js';
import type { Mention } from './mentions.js';
import { mentionsIn } from './mentions.js';

type FirstPage = Content & { size?: number };

const NO_VALUE = /^(|null|none|nil|undefined|n\/a|-|\(none)$/i;
const PLACEHOLDER = /^[<{[]\w+[>}\]]?$/;
const BACKWARD = /prev|back|current|last/i;
/** "Page 1" may be a heading. These words before it make it the way on. */
const INSTRUCTING = /^(use|using|pass|with|set|specify|provide|try|request|add)$/i;

/** What the sentences around the items say. Which of them tell the way on, or the total, is learned from the first pages. */
export class Prose {
  #wordingOfWayOn: string | undefined;
  #wordingOfTotal: number | undefined;
  #countsPages = false;
  #statesRanges = false;
  readonly #own: string[];

  constructor(
    private readonly parameters: Parameter[],
    private readonly inputs: Inputs,
  ) {
    this.#own = ownNames(inputs);
  }

  get tellsWayOn(): boolean {
    return this.#wordingOfWayOn !== undefined;
  }

  /** `pages` are first pages at several sizes. On those, a position that lies ahead is the way on, and any other is an echo. */
  learn(pages: FirstPage[], origin: number): void {
    const mentions = pages.flatMap(({ frame }) => mentionsIn(frame, this.#own));
    const ahead = mentions.filter((mention) => this.#leadsOn(mention, origin));
    const best = ahead.find((mention) => this.#isOwn(mention)) ?? ahead[0];
    this.#wordingOfWayOn = best && wordingOf(best);
    this.#countsPages = pages.some(({ frame }) => pageCountIn(frame)?.page === 1);
    this.#statesRanges = pages.some(hasRangeOfItems);
    this.#wordingOfTotal = pages.some(({ frame }) => rangeIn(frame)) ? undefined : wordingOfTotal(pages);
  }

  read({ frame }: Content): Pick<PageFacts, 'hasMore' | 'total' | 'range' | 'hint'> {
    const mention = this.#wayOnIn(frame);
    const range = this.#statesRanges ? rangeIn(frame) : undefined;
    const place = this.#countsPages ? pageCountIn(frame) : undefined;
    // A range that counts from 0 ends one short of the total.
    const slack = this.tellsWayOn ? 1 : 0;
    const byCount = place ? place.page < place.pages : range && range.to + slack < range.total;
    const worded = this.#wordingOfTotal === undefined ? undefined : totalsIn(frame)[this.#wordingOfTotal];
    return {
      // A model stops where the sentence that told it to go on is gone, and so do we, unless a count says otherwise.
      hasMore: this.tellsWayOn ? mention !== undefined || byCount === true : byCount,
      total: range?.total ?? worded,
      range,
      hint: mention && { text: mention.text, value: this.#positionIn(mention), lacking: this.#lacking(mention) },
    };
  }

  #wayOnIn(frame: string): Mention | undefined {
    if (!this.tellsWayOn) return undefined;
    return mentionsIn(frame, this.#own).find(
      (mention) => wordingOf(mention) === this.#wordingOfWayOn && !NO_VALUE.test(mention.value),
    );
  }

  #isOwn({ name }: Mention): boolean {
    return this.#own.map(normalise).includes(normalise(name));
  }

  #leadsOn(mention: Mention, origin: number): boolean {
    const { name, lead, direction, value, isLiteral } = mention;
    if (BACKWARD.test(lead) || direction === 'prev' || NO_VALUE.test(value) || PLACEHOLDER.test(value)) return false;
    const isInstruction = INSTRUCTING.test(lead) || saysNext(mention);
    if (/^page$/i.test(name) && !isInstruction && !isLiteral) return false;

    const style = styleOf(this.inputs);
    const namesCursor = this.#isOwn(mention) || /cursor|token/i.test(name);
    if (style === 'cursor') return namesCursor;
    if (!/^\d+$/.test(value)) return style === 'none' && namesCursor;
    return Number(value) > origin && (this.#isOwn(mention) || isInstruction);
  }

  /** Undefined if the sentence is not in the terms of the tool's own argument, as a page number is not for an offset. */
  #positionIn(mention: Mention): Hint['value'] {
    const { position } = this.inputs;
    if (!position) return undefined;
    const { value } = mention;
    const isNumber = /^\d+$/.test(value);
    if (position.style === 'cursor') return isNumber && !mayBe(position, 'string') ? Number(value) : value;
    const name = argumentIn(mention);
    const isInOwnTerms = position.style === 'offset' ? !name.includes('page') : name.includes('page');
    return isNumber && (isInOwnTerms || this.#isOwn(mention)) ? Number(value) : undefined;
  }

  /** Where the tool has a position, only a name that a model is told to type counts as lacking. */
  #lacking(mention: Mention): string | undefined {
    const isArgument = this.parameters.some(({ path }) => normalise(path.at(-1) ?? '').includes(argumentIn(mention)));
    const isDictated = mention.isLiteral && INSTRUCTING.test(mention.lead) && !saysNext(mention);
    return !isArgument && (isDictated || !this.inputs.position) ? mention.name : undefined;
  }
}

export const ownNames = ({ position }: Inputs): string[] => position?.path.slice(-1) ?? [];

/** Until the position is known, a sentence may tell it under the name of any argument. */
export const positionNames = ({ inputs, caller }: Probe): string[] =>
  inputs.position ? ownNames(inputs) : caller.parameters.flatMap(({ path }) => path.slice(-1));

const wordingOf = ({ direction, lead, name }: Mention): string => `${direction} ${lead} ${name}`.toLowerCase();

const saysNext = ({ lead, name }: Mention): boolean => /^next$/i.test(lead) || /^next/i.test(name);

const argumentIn = ({ name }: Mention): string => normalise(name).replace(/^next/, '');

/** A range that fits neither the items nor the size counts something else. */
function hasRangeOfItems({ frame, items, size }: FirstPage): boolean {
  const range = rangeIn(frame);
  return range !== undefined && (items.length === size || [0, 1].includes(items.length - (range.to - range.from)));
}

/** "Found 10" on a page of 10 is the length of the page. A total stays the same at every size. */
function wordingOfTotal(pages: FirstPage[]): number | undefined {
  const stated = pages.map(({ frame }) => totalsIn(frame));
  const isTotal = (total: number, wording: number): boolean =>
    stated.every((each) => (each[wording] ?? total) === total) && pages.some(({ items }) => items.length < total);
  const candidates = stated.flatMap((each) =>
    each.flatMap((total, wording) => (total !== undefined && isTotal(total, wording) ? [{ total, wording }] : [])),
  );
  const agree = new Set(candidates.map(({ total }) => total)).size === 1;
  return agree ? candidates[0]?.wording : undefined;
}
