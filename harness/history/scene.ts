import type { Request, Walk } from './operations.js';

/** What a page of a script tries a client or a gateway on. */
export type Hurdle = 'shape' | 'cursor' | 'empty cursor' | 'length';

export interface ScriptedPage {
  size: number;
  /** Undefined on the last page. */
  cursor?: string;
  hurdle: Hurdle;
}

/** What our server does with each of its lists, for one start of the program under test. */
export interface Script {
  /** Completes "a list …". */
  name: string;
  pages: ScriptedPage[];
  /** `loop`: the last cursor leads back to page 2. `endless`: new pages follow for ever. */
  sequel?: 'loop' | 'endless';
  /** The request for this page fails: `stale` until the walk starts again, `broken` every time. */
  failure?: { page: number; kind: 'stale' | 'broken' };
  /**
   * The scripts that it holds in a row, each with the page that follows its last cursor. A row only clears its parts.
   * A stop in it could be due to the pages before, so it is no halt.
   */
  parts?: { script: Script; endsAt: number }[];
}

/** A request to our server. `page` is the one that it asked for, or undefined for a cursor that we never issued. */
export type Asked = Request & { page?: number };

/** One start of the program under test, as one of our lists saw it. */
export interface Scene {
  script: Script;
  requests: Asked[];
  /** It ended by itself, or we waited long with nothing beside it. So its silence means that it has stopped. */
  isPatient: boolean;
  /** We ended it for being slow, or it ended over an error in another list. So where it stopped shows nothing. */
  isCutShort?: boolean;
  /** How a client ended, and the end of what it printed. */
  ending?: string;
  output?: string;
  /** The items that a client printed, by their number in the list. */
  named?: Set<number>;
  relayed?: Relayed;
}

/** What came out of a gateway. */
export interface Relayed {
  /** Undefined if it could not even be connected to. `trouble` then says why. */
  walk?: Walk;
  trouble?: string;
  /** The tokens of the items that each of our upstreams holds, and of those that the walk gave. */
  upstreams: string[][];
  delivered: string[];
}
