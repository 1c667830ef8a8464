import type { JsonObject } from '../common/json.js';

/** One call of a tool. Only `args`, `reply` and the times are raw, and the checker holds the rest against them. */
export interface RawCall {
  args: JsonObject;
  /** The JSON-RPC reply, if one came. */
  reply: unknown;
  began: number;
  ended: number;
  /** The argument that the reader takes for the position, and the one that it takes for the size. */
  positionPath?: string[];
  sizePath?: string[];
  /** The size that the reader meant to ask for. */
  size?: number;
  /** For each item that the reader saw: the marks by which it knows that item, the surest first. */
  items: string[][];
  /** In place of items: the part of one text or file that the reader saw. Bytes are one character each. */
  chunk?: string;
}
