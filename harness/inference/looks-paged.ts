import { remembered } from '../common/collections.js';
import { safetyOf } from '../gate/consent.js';
import { joinsAction, nameActs, nameWrites } from '../gate/verbs.js';
import type { Argument } from '../schema/arguments.js';
import { mayBeNumber } from '../schema/arguments.js';
import type { Tool } from '../schema/tool.js';
import { namedPositions } from './guessers/position.js';
import { namedSizes } from './guessers/size.js';

const AMOUNT = /^(rows|last|num|n|numafter|numbefore)$/;

/** It has a position, or a size alone. The size of a tool that writes says how much it is to write. */
export const looksPaged = remembered(
  (tool: Tool): boolean =>
    hasPosition(tool) || (namedSizes(tool).some(({ value }) => value.endShift === undefined) && !writes(tool)),
);

const writes = ({ name, definition }: Tool): boolean =>
  safetyOf(definition) === 'writes' ||
  (nameWrites(name) && (nameActs(name) || joinsAction(name) || safetyOf(definition) !== 'read-only'));

/** The `last_commit_id` of `update_file` is none. */
export const hasPosition = (tool: Tool): boolean =>
  hasAnchor(tool) ||
  namedPositions(tool).some(
    ({ value, basis }) =>
      basis !== 'likely' || !((AMBIGUOUS_ALONE.test(value.name) && !hasAmount(tool)) || writes(tool)),
  );

/** These are a size only beside a position, as in `start` and `rows`, or `last` and `before`. */
const hasAmount = (tool: Tool): boolean =>
  tool.arguments.some((argument) => mayBeNumber(argument) && (AMOUNT.test(argument.name) || isLastRow(argument)));

const isLastRow = ({ name, description = '' }: Argument): boolean =>
  name === 'to' && /\b(row|index|line)\b/i.test(description);

const hasAnchor = (tool: Tool): boolean => tool.arguments.some(({ name }) => name === 'anchor') && hasAmount(tool);

/** With no size beside them, these are far more often a time, a place or a sender. */
const AMBIGUOUS_ALONE = /^(start|from|begin|position|index|before|after|since)$/;
