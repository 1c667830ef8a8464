import { ServerError } from '../../errors.js';
import type { ListTraits } from '../paged-list.js';
import type { ToolCaller } from './caller.js';
import type { ToolResult } from './result.js';
import { excerptOf } from './result.js';

/** A result, taken apart. */
export interface Content extends Stated {
  items: unknown[];
  /** The sentences around the items: a heading, a count, the way on. */
  frame: string;
  /** For a chunk of text: its length as each of the usual languages would count it. */
  lengths?: number[];
}

/** What a result says about the rest of the list. */
export interface Stated {
  next?: unknown;
  hasMore?: boolean;
  total?: number;
}

/** Where the results of one tool have their items. */
export interface Layout {
  unit: ListTraits['unit'];
  /** For the report: "items=books", "bullets". */
  description: string;
  /** The place of the array in a JSON result. */
  path?: string[];
  /** Any short text looks like an item here, so an error message does too. */
  isShapeless?: boolean;
  /** The items are the lines of a file or a log, where equal ones are natural. */
  mayRepeat?: boolean;
  /** No count and no second page bears it out. It serves only to find the position by trial. */
  isGuess?: boolean;
  split(result: ToolResult): Content;
}

export function notUnderstood({ name }: ToolCaller, cause: string, sample: ToolResult): ServerError {
  return new ServerError(
    `The result of ${name} was not understood: ${cause}. If it is a list, give --tool-paging items=PATH for JSON, or item=REGEX for text.`,
    excerptOf(sample),
  );
}
