import { type Frame, templateOf } from './frame.js';
import { hasWords } from './lines.js';
import { isMarked, openingOf, opensGroup } from './shapes.js';

// A frame may hold a list of its own, with the same bullets or numbers as the items.

const isTitle = (line: string): boolean => opensGroup([line], 0);

/** What a page further on has too, such as pinned topics, down to the title that the items stand under. */
export function openingList(frame: Frame, first: string[], later: string[]): string[] {
  const [early, late] = [first.filter(hasWords), later.filter(hasWords)];
  const isAlike = (line: string, other = ''): boolean =>
    line === other || (isTitle(line) && templateOf(frame, line) === templateOf(frame, other));
  const parting = early.findIndex((line, n) => !isAlike(line, late[n]));
  const shared = early.slice(0, Math.max(0, parting));
  const head = shared.slice(0, shared.findLastIndex(isTitle) + 1);
  return head.some((line) => isMarked(line) && !isTitle(line)) ? head : [];
}

/** A footer such as "Next steps:", which closes all these pages alike. The shortest page comes first. */
export function closingList(pages: string[][]): string[] {
  const tails = pages.map((page) => page.filter(hasWords).reverse());
  const [shortest = []] = tails;
  const parting = shortest.findIndex((line, n) => tails.some((tail) => tail[n] !== line));
  const shared = shortest.slice(0, Math.max(0, parting));
  const footer = shared.slice(0, shared.findLastIndex(isTitle) + 1);
  // A group of items may end each page too, but then the shortest page has no item above it.
  const marks = footer.filter(isMarked).map(openingOf);
  const followsItem = shortest.slice(footer.length).some((line) => isMarked(line) && marks.includes(openingOf(line)));
  return followsItem ? footer : [];
}
