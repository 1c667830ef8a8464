import type { Hint, PageFacts } from '../../paged-list.js';
import type { Inputs } from '../inputs.js';
import { styleOf } from '../inputs.js';
import type { Content } from '../layout.js';
import { normalise } from '../names.js';
import type { Parameter } from '../schema.js';
import { mayBe } from '../schema.js';
import type { Mention } from './sentences.js';
import { mentionsIn, pageCountIn, rangeIn, totalsIn } from './sentences.js';

const NO_VALUE = /^(|null|none|nil|undefined|n\/a|-|\(none)$/i;
const BACKWARD = /prev|back|current|last/i;
/** "Page 1" may be a heading. These words before it make it the way on. */
const INSTRUCTING = /^(next|use|using|pass|with|set|specify|provide|try|request|add)$/i;

/** What the sentences around the items say. Which of them tell the way on, or the total, is learned from the first pages. */
export class Prose {
  #wayOn: string | undefined;
  #wordingOfTotal = -1;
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
    return this.#wayOn !== undefined;
  }

  /** `pages` are first pages at several sizes. On those, a position that lies ahead is the way on, and any other is an echo. */
  learn(pages: (Content & { size?: number })[], origin: number): void {
    const ahead = pages
      .flatMap(({ frame }) => mentionsIn(frame, this.#own))
      .filter((mention) => this.#leadsOn(mention, origin));
    const best = ahead.find(({ name }) => this.#own.map(normalise).includes(normalise(name))) ?? ahead[0];
    this.#wayOn = best && keyOf(best);
    this.#countsPages = pages.some(({ frame }) => pageCountIn(frame)?.page === 1);
    // A range that fits neither the items nor the size counts something else.
    this.#statesRanges = pages.some(({ frame, items, size }) => {
      const range = rangeIn(frame);
      return range && (items.length === size || [0, 1].includes(items.length - (range.to - range.from)));
    });
    // "Found 10" on a page of 10 is the length of the page. A total stays the same at every size.
    const totals = pages.map(({ frame }) => totalsIn(frame));
    const isTotal = (total: number | undefined, wording: number): boolean =>
      total !== undefined &&
      totals.every((each) => (each[wording] ?? total) === total) &&
      pages.some(({ items }) => items.length < total);
    const wordings = totals.flatMap((each) =>
      each.flatMap((total, wording) => (isTotal(total, wording) ? [{ total, wording }] : [])),
    );
    const agree = new Set(wordings.map(({ total }) => total)).size === 1;
    this.#wordingOfTotal = agree && !pages.some(({ frame }) => rangeIn(frame)) ? (wordings[0]?.wording ?? -1) : -1;
  }

  read({ frame }: Content): Pick<PageFacts, 'hasMore' | 'total' | 'range' | 'hint'> {
    if (frame.trim() === '') return { hasMore: this.tellsWayOn ? false : undefined };
    const mention = this.tellsWayOn
      ? mentionsIn(frame, this.#own).find((each) => keyOf(each) === this.#wayOn && !NO_VALUE.test(each.value))
      : undefined;
    const range = this.#statesRanges ? rangeIn(frame) : undefined;
    const place = this.#countsPages ? pageCountIn(frame) : undefined;
    const byCount = place ? place.page < place.pages : range && range.to < range.total;
    return {
      // A model stops where the sentence that told it to go on is gone, and so do we, unless a count says otherwise.
      hasMore: this.tellsWayOn
        ? Boolean(mention) || Boolean(place && byCount) || Boolean(range && range.to + 1 < range.total)
        : byCount,
      total: range?.total ?? totalsIn(frame)[this.#wordingOfTotal],
      range,
      hint: mention && this.#hintOf(mention),
    };
  }

  #leadsOn({ name, lead, value, isLiteral }: Mention, origin: number): boolean {
    const style = styleOf(this.inputs);
    if (BACKWARD.test(lead) || NO_VALUE.test(value)) return false;
    const isOwn = this.#own.map(normalise).includes(normalise(name));
    const isInstruction = INSTRUCTING.test(lead) || /^next/i.test(name);
    if (/^page$/i.test(name) && !isInstruction && !isLiteral) return false;
    if (!/^\d+$/.test(value))
      return (
        (style === 'cursor' || style === 'none') &&
        !/^[<{[]\w+[>}\]]$/.test(value) &&
        (/cursor|token/i.test(name) || isOwn)
      );
    if (style === 'cursor') return isOwn || /cursor|token/i.test(name);
    return Number(value) > origin && (isOwn || isInstruction);
  }

  #hintOf({ text, name, value, lead, isLiteral }: Mention): Hint {
    const { position } = this.inputs;
    const bare = normalise(name).replace(/^next/, '');
    const isArgument = this.parameters.some(({ path }) => normalise(path.at(-1) ?? '').includes(bare));
    const isOwn = normalise(position?.path.at(-1) ?? '') === bare;
    const isCounted = position?.style === 'offset' ? !/page/.test(bare) : isOwn;
    const isNumber = /^\d+$/.test(value) && (position?.style !== 'cursor' || !mayBe(position, 'string'));
    return {
      text,
      value: position?.style === 'cursor' || isCounted ? (isNumber ? Number(value) : value) : undefined,
      lacking:
        !isArgument &&
        (!position ||
          (isLiteral && INSTRUCTING.test(lead) && !/^next/i.test(`${name}`) && lead.toLowerCase() !== 'next'))
          ? name
          : undefined,
    };
  }
}

export const ownNames = ({ position }: Inputs): string[] => position?.path.slice(-1) ?? [];

const keyOf = ({ lead, name }: Mention): string => `${lead} ${name}`.toLowerCase();
