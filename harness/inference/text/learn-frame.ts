import { captured, patternOf } from '../patterns.js';
import { pageCountIn, rangeIn, statesTotal } from './counts.js';
import { closingList, openingList } from './fixed-lists.js';
import { bodyOf, boundsIn, type Frame, MOST_LINES, templateOf } from './frame.js';
import { hasWords, standsAlone, startsParagraph, TOKEN } from './lines.js';
import { mentionsIn } from './mentions.js';
import { isHeading, isMarked, openingOf } from './shapes.js';

/** The lines of some results of one tool. */
export interface LineSamples {
  /** First pages at several sizes. The last is the largest. */
  first: string[][];
  /** A page that starts further on, and one past the end. */
  later?: string[];
  empty?: string[];
  /** One more from the middle, since the items at the edges of two pages may be alike by chance. */
  third?: string[];
  /** The later page has items of the first ones. */
  overlaps?: boolean;
}

type Edge = 'head' | 'tail';

/** An empty page says so in a line or two. */
const MOST_LINES_IF_EMPTY = 2;

/** Tells the frame from the items by comparing pages. */
export function learnFrame(samples: LineSamples, told: Pick<Frame, 'argumentNames' | 'cursorPattern'>): Frame {
  return new FrameLearner(samples, { ...told, templates: [], isHeaded: false, isFenced: false }).learn();
}

class FrameLearner {
  readonly #pages: string[][];
  readonly #longest: string[];
  /** The lines of samples are compared again and again. */
  readonly #templatesByLine = new Map<string, string>();

  constructor(
    private readonly samples: LineSamples,
    private readonly frame: Frame,
  ) {
    this.#pages = samples.later ? [...samples.first, samples.later] : samples.first;
    this.#longest = samples.first.at(-1) ?? [];
  }

  learn(): Frame {
    this.#learnHeadByToken();
    const { later, overlaps } = this.samples;
    if (later && !overlaps) this.#learnList(openingList(this.frame, this.#longest, later));
    for (const page of this.#pages) this.#learnEdge(page, 'head');
    this.#learnList(closingList(this.#pages));
    for (const page of this.samples.first) this.#learnFooterBySize(page);
    for (const page of this.#pages) this.#learnEdge(page, 'tail');
    this.#learnEmptyPage();
    this.frame.isFenced = this.#pages.every((page) => bodyOf(this.frame, page).findLast(Boolean) === '```');
    this.frame.isHeaded = this.#pages.every((page) => this.#hasLastingHead(page));
    return this.frame;
  }

  /** A page's only token is a cursor if it changes with the size. Where it keeps its line too, no item is above it. */
  #learnHeadByToken(): void {
    const [shortest = []] = this.samples.first;
    const [line, ...others] = this.#longest.filter((each) => TOKEN.test(each));
    if (line === undefined || others.length > 0 || shortest.length >= this.#longest.length) return;
    const n = this.#longest.indexOf(line);
    const hasChanged = shortest[n] !== line && this.#templateOf(shortest[n] ?? '') === this.#templateOf(line);
    const head = this.#longest.slice(0, n + 1).filter(hasWords);
    if (hasChanged && n < MOST_LINES && !head.some((each) => this.#hasMarkOfItems(each)))
      for (const each of head) this.#add(each);
  }

  #learnList(lines: string[]): void {
    if (lines.length <= MOST_LINES && lines.every((line) => this.#comesOnceAPage(line)))
      for (const line of lines) this.#add(line);
  }

  /** A longer first page goes on with more items where a shorter one has its footer. */
  #learnFooterBySize(page: string[]): void {
    const [own, longest] = [this.#afterHead(page), this.#afterHead(this.#longest)];
    const templates = this.#templatesOf(longest);
    const parting = this.#templatesOf(own).findIndex((template, n) => template !== templates[n]);
    if (parting <= 0 || parting >= longest.length) return;
    const footer = own.slice(parting);
    // The pages have only slipped against each other, by a line in the head of one.
    if (footer.includes(longest[parting] as string)) return;
    const isFooter = footer.length <= MOST_LINES && footer.every((line) => this.#mayBeFooter(line));
    if (isFooter) for (const line of footer) this.#add(line);
  }

  /** A line that tells a position may be missing from the last page. */
  #hasLastingHead(page: string[]): boolean {
    const head = page.slice(0, boundsIn(this.frame, page)[0]);
    return head.some((line) => hasWords(line) && !this.#tellsPosition(line));
  }

  #tellsPosition(line: string): boolean {
    return mentionsIn(line, this.frame.argumentNames).some(({ isLabelled }) => isLabelled);
  }

  #holdsCursor(page: string[], line: string): boolean {
    const { cursorPattern } = this.frame;
    const cursorIn = (text: string): string | undefined => cursorPattern && captured(patternOf(cursorPattern), text);
    return Boolean(cursorIn(line)) && cursorIn(line) === cursorIn(page.join('\n'));
  }

  #afterHead(page: string[]): string[] {
    return page.slice(boundsIn(this.frame, page)[0]).filter(hasWords);
  }

  #mayBeFooter(line: string): boolean {
    return this.#comesOnceAPage(line) && !this.#hasMarkOfItems(line) && !this.#isAmongItems(line);
  }

  /** Works inward from one edge of a page, up to the first line that may be an item. */
  #learnEdge(page: string[], edge: Edge): void {
    const indexes = [...page.keys()].filter((n) => hasWords(page[n]));
    const mayBeItem = (n: number): boolean => edge === 'tail' && endsLikeParagraph(page, n);
    for (const n of fromEdge(indexes, edge)) {
      const line = page[n] as string;
      if (this.#has(line)) continue;
      const isFrame = this.#readsLikeFrame(page, n) || (this.#isOnLaterPageToo(line, edge) && !mayBeItem(n));
      if (!isFrame || !this.#comesOnceAPage(line)) return;
      this.#add(line);
    }
  }

  /** Past the end, some tools give a page of items again. */
  #learnEmptyPage(): void {
    const unknown = (this.samples.empty ?? []).filter((line) => hasWords(line) && !this.#has(line));
    if (unknown.length > MOST_LINES_IF_EMPTY || unknown.some((line) => this.#longest.includes(line))) return;
    for (const line of unknown) if (this.#comesOnceAPage(line)) this.#add(line);
  }

  #comesOnceAPage(line: string): boolean {
    const template = this.#templateOf(line);
    return this.#pages
      .map((page) => this.#templatesOf(page))
      .every((templates) => templates.indexOf(template) === templates.lastIndexOf(template));
  }

  /** At about the same distance from the edge, since one of the pages may have a line more there. */
  #isOnLaterPageToo(line: string, edge: Edge): boolean {
    const { first, later, third, overlaps } = this.samples;
    if (!later || (overlaps && edge === 'tail')) return false;
    const placeIn = (page: string[]): number => fromEdge(this.#templatesOf(page), edge).indexOf(this.#templateOf(line));
    const [early, late] = [placeIn(first[0] ?? []), placeIn(later)];
    if (third && placeIn(third) === -1) return false;
    // A footer may have a heading of the title's level, but two pages apart do not open with one item.
    const isTitle = edge === 'head' && !overlaps && isHeading(line) && later.includes(line) && early === 0;
    const countMargin = overlaps ? 0 : 1;
    return (
      early !== -1 && late !== -1 && Math.abs(early - late) <= countMargin && (isTitle || !this.#hasMarkOfItems(line))
    );
  }

  /** For the lines that only some pages have. An item may speak of a page or a total too, so the signs must be plain. */
  #readsLikeFrame(page: string[], n: number): boolean {
    const line = page[n] as string;
    if (this.#hasMarkOfItems(line) || this.#isAmongItems(line)) return false;
    const isCaption = n === 0 && line.endsWith(':') && !isMarked(line);
    const countsPlaces = pageCountIn(line) !== undefined || rangeIn(line) !== undefined;
    if (isCaption || countsPlaces || this.#tellsPosition(line) || this.#holdsCursor(page, line)) return true;
    const isSetOff = /: | of /.test(line) || this.#alwaysStandsAlone(line);
    const mayTellPosition = mentionsIn(line, this.frame.argumentNames).some(({ lead }) => lead !== '');
    return isSetOff && (mayTellPosition || statesTotal(line));
  }

  #alwaysStandsAlone(line: string): boolean {
    return this.#pages.every((page) => !page.includes(line) || standsAlone(page, page.indexOf(line)));
  }

  /** It starts with the bullet, the number or the label that other lines start with, and tells no position. */
  #hasMarkOfItems(line: string): boolean {
    const opening = openingOf(line);
    if (opening === undefined || this.#tellsPosition(line)) return false;
    const countOn = (page: string[]): number => page.filter((each) => openingOf(each) === opening).length;
    // The mark of the items comes more often on a longer page.
    const [shortest = []] = this.samples.first;
    const isSteady =
      shortest.length < this.#longest.length && this.#pages.every((page) => countOn(page) === countOn(shortest));
    return countOn(this.#longest) > 1 && !isSteady;
  }

  /** The longest page has this very line, further from its edges than a frame usually reaches. */
  #isAmongItems(line: string): boolean {
    const margin = MOST_LINES / 3;
    return this.#longest.filter(hasWords).slice(margin, -margin).includes(line);
  }

  #add(line: string): void {
    this.frame.templates.push(this.#templateOf(line));
  }

  #has(line: string): boolean {
    return this.frame.templates.includes(this.#templateOf(line));
  }

  #templateOf(line: string): string {
    const template = this.#templatesByLine.get(line) ?? templateOf(this.frame, line);
    this.#templatesByLine.set(line, template);
    return template;
  }

  #templatesOf(page: string[]): string[] {
    return page.filter(hasWords).map((line) => this.#templateOf(line));
  }
}

/** It ends a paragraph of as many lines as the one before. The last items of two pages may well end alike. */
function endsLikeParagraph(page: string[], n: number): boolean {
  const start = page.findLastIndex((_, index) => index <= n && startsParagraph(page, index));
  const earlier = page.findLastIndex((_, index) => index < start && startsParagraph(page, index));
  return n > start && earlier !== -1 && page.slice(earlier, start).filter(hasWords).length === n - start + 1;
}

const fromEdge = <T>(all: T[], edge: Edge): T[] => (edge === 'head' ? all : all.toReversed()).slice(0, MOST_LINES);
