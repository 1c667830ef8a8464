import { namedPositions } from '../inference/guessers/position.js';
import { mayBe, mayBeNumber } from '../schema/arguments.js';
import type { Tool } from '../schema/tool.js';

/** The positions for which --all-tools calls a tool. The list is fixed, so that a new release calls no more tools than an old one. */
const USUAL = {
  cursor:
    /^(cursor|pagetoken|startcursor|next(cursor|token|pagetoken)|pagecursor|aftercursor|continuation(token)?|pagination(token|cursor)|(starting)?after|marker)$/,
  number: /^(offset|skip|start(index|at|offset|line|char)|pageoffset|fromindex|page(number|num|no|nr|index|idx)?)$/,
};

export const hasUsualPosition = (tool: Tool): boolean =>
  namedPositions(tool).some(
    ({ value }) =>
      value.path.length <= 2 &&
      (USUAL.cursor.test(value.name)
        ? mayBe(value, 'string', 'integer', 'number')
        : USUAL.number.test(value.name) && mayBeNumber(value)),
  );
