import type { ToolResult } from '../result.js';
import { mentionsIn, speaksOfPaging } from './sentences.js';

/** The lines of each sample. `later` is the page after `small`, and `empty` lies past the end. */
export interface LineSamples {
  small: string[];
  large: string[];
  others: string[][];
  later?: string[];
  empty?: string[];
}

export const linesOf = ({ text }: ToolResult): string[] => text.split(/\r?\n/).map((line) => line.trimEnd());

/** A line with no word in it is a blank, a rule or a fence. */
export const hasWords = (line: string): boolean => /[\p{L}\p{N}]/u.test(line) && !/^```\w*$/.test(line);

/** No heading or footer is longer than this. */
const MOST_LINES = 12;

/** The lines that stand before and after the items. They are told from items by comparing pages. */
export class Frame {
  readonly #templates = new Set<string>();
  /** The lines that every page with items has had. */
  readonly #constant = new Set<string>();

  constructor(
    { small, large, others, later, empty }: LineSamples,
    private readonly ownNames: string[],
  ) {
    const pages = [small, large, ...others, ...(later ? [later] : [])].map((lines) => lines.filter(hasWords));
    const templates = pages.map((lines) => lines.map((line) => this.#templateOf(line)));
    const isSingle = (template: string): boolean =>
      templates.every((all) => all.indexOf(template) === all.lastIndexOf(template));
    const [first = [], second] = [templates[0], later && templates.at(-1)];
    const isAnotherPage =
      second !== undefined &&
      later?.some((line) => hasWords(line) && !small.includes(line) && !speaksOfPaging(line, ownNames));
    const inner = new Set(large.filter(hasWords).slice(MOST_LINES / 4, -MOST_LINES / 4));

    for (const [n, lines] of pages.entries()) {
      for (const isHead of [true, false]) {
        const edge = (all: string[]): string[] => (isHead ? all : all.toReversed()).slice(0, MOST_LINES);
        const placeIn = (all: string[], template: string): number => edge(all).indexOf(template);
        for (const line of edge(lines)) {
          const template = this.#templateOf(line);
          const isOnBoth =
            isAnotherPage &&
            placeIn(first, template) !== -1 &&
            Math.abs(placeIn(first, template) - placeIn(second ?? [], template)) <= 1 &&
            placeIn(second ?? [], template) !== -1;
          const isHeading = isHead && n === 0 && line.endsWith(':') && !/^\s*([-*•#]|\d)/.test(line);
          const isTelling = isHeading || (speaksOfPaging(line, ownNames) && !inner.has(line));
          if (!isSingle(template) || !(isOnBoth || isTelling || this.#templates.has(template))) break;
          this.#templates.add(template);
          if (isHead && templates.every((all) => all.includes(template))) this.#constant.add(template);
        }
      }
    }
    // Past the end, some tools give a page of items again.
    const unknown = (empty ?? []).filter((line) => hasWords(line) && !this.has(line));
    if (unknown.length <= 2 && !unknown.some((line) => large.includes(line)))
      for (const line of unknown) this.add(line);
  }

  has(line: string): boolean {
    return this.#templates.has(this.#templateOf(line));
  }

  add(line: string): void {
    this.#templates.add(this.#templateOf(line));
  }

  /** Pages with items all begin alike, and this one does not. */
  isMissingFrom(lines: string[]): boolean {
    return this.#constant.size > 0 && !lines.slice(0, 2 * MOST_LINES).some((line) => this.has(line));
  }

  /** The indexes between which the items lie, with the blank lines beside them. */
  bodyOf(lines: string[]): [from: number, to: number] {
    const depth = (edge: string[]): number => {
      const firstOther = edge.findIndex((line) => hasWords(line) && !this.has(line));
      return (
        edge
          .slice(0, firstOther === -1 ? undefined : firstOther)
          .findLastIndex((line) => hasWords(line) || line.startsWith('```')) + 1
      );
    };
    const from = depth(lines);
    return [from, lines.length - depth(lines.slice(from).reverse())];
  }

  /** The same for a line whatever its numbers and its cursor. */
  #templateOf(line: string): string {
    const blanked = mentionsIn(line, this.ownNames).reduce(
      (text, { value }) => (value ? text.replace(value, '0') : text),
      line,
    );
    return blanked
      .replace(/\d[\d,]*/g, '0')
      .replace(/s\b/g, '')
      .replace(/\bare\b/g, 'i');
  }
}
