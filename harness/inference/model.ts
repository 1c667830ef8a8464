import type { ListTraits } from '../paging/paged-list.js';
import type { Argument } from '../schema/arguments.js';
import type { ToolResult } from './result.js';

/** How one tool pages. It is frozen before the checks. */
export interface PagingModel extends PagingInputs {
  layout: Layout;
  /** Pages run back in time, and each has its oldest item first. */
  isReversed: boolean;
  identity: Identity;
  signs: Signs;
  /** The identities of the rows that every page has. They are no items. */
  extras?: string[];
}

/** The arguments by which a tool pages. */
export interface PagingInputs {
  size?: SizeSlot;
  position?: PositionSlot;
}

export interface SizeSlot extends Argument {
  /** It names the end of a range: on the first page, its value is the size plus this. */
  endShift?: number;
}

export interface PositionSlot extends Argument {
  style: 'cursor' | 'offset' | 'page';
  /** The offset or page number of the first page. */
  origin: number;
  /** What a required cursor is on the first page, if not what the schema suggests. */
  first?: unknown;
  /** Where the results have its next value, if that is not under a usual name. */
  source?: Place;
  /** Each page starts with the item whose key was sent. */
  isInclusive?: boolean;
  /** What the tool refuses beside its cursor. */
  goesWithout?: { query?: boolean; size?: boolean };
}

/** The form of a tool's results. Each file in `forms` makes one, and states only what is true of it. */
export interface Layout {
  split(result: ToolResult): Content;
  /** The setting of --tool-paging that chooses it, or else a remark that describes it. */
  setting?: { items: string } | { item: string };
  remark?: string;
  /** What sizes and offsets count, if not items. */
  unit?: 'character';
  /** For the pieces of one text or file: what they are together. Bytes are one character each. */
  join?(items: unknown[]): string;
  /** For items that only their place in the list tells apart. */
  identify?(item: unknown, place: number): string;
  /** The arrays of items in the JSON. Where there are such, no way on can hide among the items. */
  paths?: string[][];
  /** Whether the result has the place at which the items belong, even if it is empty. */
  hasPlaceForItems?(data: unknown): boolean;
  /** Whether a field lies within the items, as those of an object keyed by id do. */
  isWithinItems?(path: string[]): boolean;
  /** The lines of each item, where samples had to show what is item and what is frame, and so may have misled. */
  linesOfItems?(result: ToolResult): string[][];
  /** Further names that a total has in this form. */
  totalNames?: string[];
  /** The order across several arrays, groups or keys says nothing about the order of the list. */
  isUnordered?: boolean;
  /** The size and the offset hold for each array by itself. */
  isEachSized?: boolean;
  /** Equal items are natural, as lines are in a file. */
  hasEqualItems?: boolean;
  /** Its items are written for reading, so they may have ages and padding. */
  isForDisplay?: boolean;
  /** Any line passes for an item, even an error message or the way on. */
  takesAnyLine?: boolean;
  /** The items are the pieces of one string, which may hold anything. */
  isOneString?: boolean;
  /** JSON that lacks the items' field is an empty page. */
  mayOmitItems?: boolean;
}

/** What a result says about the rest of the list. */
export interface Stated {
  next?: unknown;
  hasMore?: boolean;
  total?: number;
}

/** A result, taken apart. */
export interface Content extends Stated {
  items: unknown[];
  /** The sentences around the items: a heading, a count, the way on. */
  frame: string;
  /** Its length by each way of counting, where there are several. The likeliest comes first. */
  lengths?: number[];
}

/** The items come in the order of the walk. */
export function contentOf(model: Pick<PagingModel, 'layout' | 'isReversed'>, result: ToolResult): Content {
  const content = model.layout.split(result);
  return model.isReversed ? { ...content, items: content.items.toReversed() } : content;
}

/** How to tell one item from another: by the field at `path`, by a `pattern`, or else by all fields but `omitted`. */
export interface Identity {
  path?: string[];
  pattern?: string;
  omitted: string[];
  /** The fields by which people know an item that has no id. */
  namedBy?: string[][];
  /** Ages such as "5 minutes ago" are left out, and so is the padding of columns. */
  isLoose?: boolean;
}

/** One of: a field of the result, a regular expression for its text, a field of its last item, or a word in its frame. */
export interface Place {
  path?: string[];
  pattern?: string;
  itemPath?: string[];
  label?: string;
}

/** Which of the sentences around the items tell the way on, or the total. */
export interface Sentences {
  wayOn?: string;
  totalWording?: number;
  countsPages: boolean;
  statesRanges: boolean;
  /** The names of all the tool's arguments, since a sentence may name one that it lacks. */
  argumentNames: string[];
}

/** Where a result says how the list goes on. */
export interface Signs {
  next?: Place;
  /** A flag that is inverted marks the last page. */
  hasMore?: Place & { isInverted?: boolean };
  total?: Place;
  pageCount?: Place;
  sentences: Sentences;
  /** A page that names no next position is then the last. */
  statesNext: boolean;
  /** What the user has turned off. */
  ignored: ('next' | 'hasMore' | 'total')[];
}

/**
 * What speaks for a guess, the strongest first. A `handed out` position is one that the result itself gives, and a
 * `name` means nothing else. A `likely` name also has other meanings, and `shape` is only the argument's type.
 */
const BASES = ['user', 'handed out', 'name', 'likely', 'shape'] as const;

export interface Guess<Value> {
  value: Value;
  basis: (typeof BASES)[number];
}

/** A broken relation does not remove such a guess, since a faulty tool breaks its true model. */
export const isStrong = ({ basis }: Guess<unknown>): boolean => BASES.indexOf(basis) <= BASES.indexOf('name');

export const strongestFirst = <T extends Guess<unknown>>(guesses: T[]): T[] =>
  guesses.toSorted((a, b) => BASES.indexOf(a.basis) - BASES.indexOf(b.basis));

export const styleOf = ({ position }: PagingInputs): ListTraits['position'] => position?.style ?? 'none';

/** The caller takes it from an item, so even the last page has one. */
export const isKey = (place: Place | undefined): boolean =>
  place?.itemPath !== undefined || place?.path?.includes('-1') === true;
