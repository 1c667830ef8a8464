import type { ListTraits } from '../paging/paged-list.js';
import type { Argument } from '../schema/arguments.js';
import type { ToolPaging } from '../settings/options.js';
import type { Frame } from './text/frame.js';
import type { Sentences } from './text/prose.js';
import type { Cut } from './text/shapes.js';
import type { Extent } from './text/text-items.js';
import type { Wrapping } from './text/wrapping.js';

/** How one tool pages. It is plain data, and is frozen before the checks. */
export interface PagingModel extends PagingInputs {
  layout: Layout;
  /** Pages run back in time, and each has its oldest item first. */
  isReversed: boolean;
  identity: Identity;
  signs: Signs;
  /** The identities of the rows that the tool adds to every page. They are no items. */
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
  /** Each page starts with the last item of the page before, as the tool's description or its key has it. */
  isInclusive?: boolean;
}

/** Where the results have their items. */
export type Layout =
  /** With `isEachSized`, the size and the offset hold for each array by itself. With `isLoneBare`, one item is no array. */
  | { form: 'json'; paths: string[][]; isEachSized?: boolean; isLoneBare?: boolean }
  | { form: 'elements'; tag: string }
  | TextLayout
  | ChunkLayout
  | LinesLayout
  | { form: 'pattern'; pattern: string }
  | { form: 'function'; read: NonNullable<ToolPaging['read']> };

export interface TextLayout {
  form: 'text';
  cut: Cut;
  frame: Frame;
  extent: Extent;
  /** The items stay as they were written, for the user's pattern to find an id in. */
  keepsText: boolean;
  /** The items stand under several headings. */
  isGrouped: boolean;
  /** For the lines of a file: which number in the frame counts them, or -1. */
  lineCounter?: number;
}

/** One text in chunks. Without a wrapping, the field holds bytes in base64. */
export interface ChunkLayout {
  form: 'chunks';
  field?: string[];
  wrapping?: Wrapping;
}

/** The lines of a file, as one string in a JSON result. */
export interface LinesLayout {
  form: 'lines';
  field: string[];
  /**
   * Where line breaks only part the lines, an empty string is one blank line or none. These fields tell which: a count,
   * or a last and a first line.
   */
  counter?: { last: string[]; first?: string[] };
}

/** How to tell one item from another: by the field at `path`, by a `pattern`, or else by all fields but `omitted`. */
export interface Identity {
  path?: string[];
  pattern?: string;
  omitted: string[];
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
  /** An empty page that gives back the cursor it was sent is the last, as in a feed that may grow. */
  endsInEcho?: boolean;
  /** The tool says that any empty page is the last, though it has a cursor to poll with. */
  endsWhenEmpty?: boolean;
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
