import { groupsOf, remembered } from '../common/collections.js';
import { canonicalJson, valueAt } from '../common/json.js';
import type { RawCall } from '../paging/raw-call.js';
import { type Argument, argumentsOf } from '../schema/arguments.js';
import { fieldsOf } from '../schema/document.js';
import { dotted } from '../schema/names.js';
import type { Wire } from './claims.js';
import { replyOf } from './replies.js';

// A call as the reader took it: its position, its size, and the rest, which is its query.

/** The end of a range may be the last item or the one after it. */
const END_NAME = /^(end|to|last|stop)(?![a-z])|^(end|to)(line|row|index)|(_end|_to|End|To)$/;
/** So many different pages show how a tool's replies are made. */
const MOST_SAMPLED = 60;

export const heldBy = ({ items, chunk }: RawCall): number => chunk?.length ?? items.length;
export const idsOf = ({ items }: RawCall): string[] => items.map(([mark = '']) => mark);

export const positionOf = ({ args, positionPath }: RawCall): unknown => positionPath && valueAt(args, ...positionPath);
export const sizeOf = ({ args, sizePath }: RawCall): unknown => sizePath && valueAt(args, ...sizePath);
export const positionNameOf = ({ positionPath = [] }: RawCall): string => positionPath.at(-1) ?? '';
export const sizeNameOf = ({ sizePath = [] }: RawCall): string => sizePath.at(-1) ?? '';

export const isWholeNumber = (value: unknown): boolean => /^\d+$/.test(String(value));
export const isRange = (call: RawCall): boolean => END_NAME.test(sizeNameOf(call));

/** How many items the raw arguments ask for, by each way of reading them. */
export function sizesAskedBy(call: RawCall): number[] {
  const value = Number(sizeOf(call));
  // Many tools take a size of 0 for their default.
  if (!(value > 0)) return [];
  const span = value - Number(positionOf(call) ?? 0);
  return isRange(call) ? [span, span + 1, span - 1] : [value];
}

export const queryOf = remembered(({ args, positionPath, sizePath }: RawCall): string =>
  canonicalJson(
    fieldsOf(args).filter(
      ({ path }) => ![positionPath, sizePath].some((own) => own?.every((key, n) => path[n] === key)),
    ),
  ),
);

const servedIn = remembered(({ calls }: Wire): RawCall[] =>
  groupsOf(
    calls.filter((call) => replyOf(call).isServed),
    ({ args }) => canonicalJson(args),
  ).map(([call]) => call),
);

/** One served call for each set of arguments. */
export const pagesOf = (wire: Wire): RawCall[] => servedIn(wire).slice(0, MOST_SAMPLED);

/** A tool that requires a position was first called with the one at which it starts. */
export const isFirstPage = (call: RawCall, { calls: [opening] }: Wire): boolean =>
  positionOf(call) === undefined || positionOf(call) === (opening && positionOf(opening));

export const firstPagesOf = (wire: Wire, query = wire.calls[0] && queryOf(wire.calls[0])): RawCall[] =>
  servedIn(wire).filter((call) => isFirstPage(call, wire) && queryOf(call) === query);

/** The size that was asked for, or else what a first page holds without one. */
export const pageSizeOf = (call: RawCall, wire: Wire): number =>
  sizesAskedBy(call)[0] ?? heldBy(firstPagesOf(wire).find((first) => sizesAskedBy(first).length === 0) ?? call);

export const argumentsIn = remembered(({ definition }: Wire): Argument[] =>
  argumentsOf(valueAt(definition, 'inputSchema')),
);

/** What the schema says of an argument. */
export const ruleAt = (wire: Wire, path: string[] = []): Argument | undefined =>
  argumentsIn(wire).find((argument) => dotted(argument.path) === dotted(path));

/** The schema has an argument that is named as a position. */
export const takesPosition = (wire: Wire): boolean =>
  argumentsIn(wire).some(({ name }) => /cursor|token|offset|skip|^page$/.test(name));
