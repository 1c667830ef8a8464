import type { RawCall } from '../paging/raw-call.js';

/** Every call of one tool whose reply was kept, and the tool as the server listed it. */
export interface Wire {
  calls: RawCall[];
  definition: unknown;
}

/** A walk is `whole` if the reader followed it to its end. */
export type Claim<Call = RawCall, Item = string[]> =
  | { kind: 'lost'; item: Item; walk: Call[]; isWhole: boolean; seenIn: Call[] }
  | { kind: 'lost text'; walk: Call[]; isWhole: boolean; before: Call[]; after: Call[] }
  | { kind: 'repeated'; item: Item; walk: Call[] }
  | { kind: 'stuck'; walk: Call[] }
  | { kind: 'stranded'; call: Call }
  | { kind: 'misdirected'; call: Call; words: string; position?: number; argument?: string }
  | { kind: 'refused'; walk: Call[]; call: Call }
  | { kind: 'oversize'; call: Call }
  | { kind: 'wrong total'; total: number; walk: Call[]; isWhole: boolean }
  | { kind: 'wrong range'; walk: Call[]; words: string }
  | { kind: 'unfiltered'; item: Item; walk: Call[]; longerPage: Call }
  | { kind: 'unfiltered link'; call: Call; link: string; value: string }
  | { kind: 'cut'; item: Item; call: Call; seenIn: Call[] }
  | { kind: 'served'; call: Call }
  | { kind: 'broken'; call: Call }
  | { kind: 'spoiled'; before: Call[]; after: Call[] };

export type ClaimOf<Kind extends Claim['kind']> = Extract<Claim, { kind: Kind }>;
