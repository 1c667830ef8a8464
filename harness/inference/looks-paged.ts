import type { Argument } from '../schema/arguments.js';
import { mayBeNumber } from '../schema/arguments.js';
import { wordsOf } from '../schema/names.js';
import type { Tool } from '../schema/tool.js';
import { namedPositions } from './guessers/position.js';
import { namedSizes } from './guessers/size.js';

const AMOUNT = /^(rows|last|num|n|numafter|numbefore)$/;

/** It has a position, or a size alone. */
export const looksPaged = (tool: Tool): boolean =>
  namedSizes(tool).some(({ value }) => value.endShift === undefined) ||
  hasAnchor(tool) ||
  namedPositions(tool).some(
    ({ value, basis }) =>
      basis !== 'likely' || !((AMBIGUOUS_ALONE.test(value.name) && !hasAmount(tool)) || isChanging(tool)),
  );

/** The `last_commit_id` of `update_file` is no position. */
const isChanging = ({ name }: Tool): boolean =>
  wordsOf(name).some((word) => /^(create|update|delete|move|copy|drag|transfer|merge)$/.test(word)) &&
  !wordsOf(name).some((word) => /^(list|get|search)$/.test(word));

/** These are a size only beside a position, as in `start` and `rows`, or `last` and `before`. */
const hasAmount = (tool: Tool): boolean =>
  tool.arguments.some((argument) => mayBeNumber(argument) && (AMOUNT.test(argument.name) || isLastRow(argument)));

const isLastRow = ({ name, description = '' }: Argument): boolean =>
  name === 'to' && /\b(row|index|line)\b/i.test(description);

const hasAnchor = (tool: Tool): boolean => tool.arguments.some(({ name }) => name === 'anchor') && hasAmount(tool);

/** With no size beside them, these are far more often a time, a place or a sender. */
const AMBIGUOUS_ALONE = /^(start|from|begin|position|index|before|after|since)$/;
