import { hasWords } from './lines.js';
import { mentionsIn } from './mentions.js';

/** No heading or footer has more lines than this, and none of its lines is longer than that. */
export const MOST_LINES = 12;
const LONGEST_LINE = 10_000;

/** The lines that stand before and after the items, whatever their numbers and their cursor. */
export class Frame {
  readonly #templates = new Set<string>();
  readonly #templatesByLine = new Map<string, string>();
  /** Every page with items has begun with one of these lines. */
  isHeaded = false;
  /** The items stand between code fences. Otherwise a fence may be a line of a file. */
  isFenced = false;

  constructor(readonly argumentNames: string[]) {}

  has(line: string): boolean {
    return this.#templates.has(this.#blanked(line));
  }

  add(line: string): void {
    this.#templates.add(this.templateOf(line));
  }

  delete(line: string): void {
    this.#templates.delete(this.templateOf(line));
  }

  /** Pages with items all begin alike, and this one does not. */
  isMissingFrom(lines: string[]): boolean {
    return this.isHeaded && !lines.slice(0, 2 * MOST_LINES).some((line) => this.has(line));
  }

  /** The indexes between which the items lie, with the blank lines beside them. */
  boundsIn(lines: string[]): [from: number, to: number] {
    const from = this.#depthIn(lines);
    return [from, lines.length - this.#depthIn(lines.slice(from).reverse())];
  }

  bodyOf(lines: string[]): string[] {
    return lines.slice(...this.boundsIn(lines));
  }

  /** For the lines of samples, which are compared again and again. */
  templateOf(line: string): string {
    const template = this.#templatesByLine.get(line) ?? this.#blanked(line);
    this.#templatesByLine.set(line, template);
    return template;
  }

  #depthIn(edge: string[]): number {
    const firstOther = edge.findIndex((line) => hasWords(line) && !this.has(line) && !this.#pointsBack(line));
    const framing = firstOther === -1 ? edge : edge.slice(0, firstOther);
    return framing.findLastIndex((line) => hasWords(line) || (this.isFenced && line.startsWith('```'))) + 1;
  }

  /** No first page has such a line, so the samples may not have shown it. */
  #pointsBack(line: string): boolean {
    return mentionsIn(line, this.argumentNames).some(
      ({ name, direction, isLabelled }) => isLabelled && direction === 'prev' && this.argumentNames.includes(name),
    );
  }

  #blanked(line: string): string {
    let text = line.slice(0, LONGEST_LINE);
    const cursors = mentionsIn(text, this.argumentNames).filter(
      ({ name, isLabelled }) => isLabelled || !/^page$/i.test(name),
    );
    for (const { value } of cursors) if (value) text = text.replace(value, '0');
    return inSingular(text.replace(/[\w=+/-]{20,}|-?\d[\d,]*(\.\d+)?/g, '0'));
  }
}

const inSingular = (text: string): string => text.replace(/\bare\b/g, 'is').replace(/s\b/g, '');
