import { valueAt } from '../../common/json.js';
import { mayChoose } from '../../gate/value-rules.js';
import { type Argument, mayBeNumber } from '../../schema/arguments.js';
import { fieldsOf } from '../../schema/document.js';
import { dotted, named } from '../../schema/names.js';
import type { ArgumentValues, Tool } from '../../schema/tool.js';
import type { PagingModel } from '../model.js';
import type { Sample } from '../result.js';
import { PREVIOUS_NAMES } from '../vocabularies.js';

/** Another way through the same items that the schema offers. */
export interface SortOrder {
  /** Completes "the walk with …". */
  name: string;
  values: ArgumentValues;
  /** Paging backward has arguments and signs of its own. */
  model?: PagingModel;
}

const SORT_FIELD = /^(sort|sortby|sortfield|sortkey|orderby|ordering)$/;
const SORT_DIRECTION = /^(order|direction|dir|sortorder|sortdirection|sortdir|orderdirection)$/;
const DIRECTION = /^(asc|desc|newest|oldest|latest|earliest)/i;
const REVERSING = /^(reverse|reversed|ascending|descending|asc|desc|sortdesc|sortdescending)$/;

export const isSortField = ({ name }: Argument): boolean => SORT_FIELD.test(name);

/** The values by which an argument sorts. Empty if it does not. */
export function sortValuesOf(argument: Argument): unknown[] {
  const { name, types } = argument;
  const choices = argument.choices?.filter((choice) => mayChoose(argument, argument.choices ?? [], choice)) ?? [];
  if (types.join() === 'boolean') return REVERSING.test(name) ? [true, false] : [];
  // A "direction" may also be a filter, such as inbound and outbound.
  if (SORT_DIRECTION.test(name) && choices.some((value) => DIRECTION.test(String(value)))) return choices;
  return isSortField(argument) ? choices.filter((value) => !/random|shuffle/i.test(String(value))) : [];
}

export function guessOrders(tool: Tool, model: PagingModel, first: Sample): SortOrder[] {
  if (!tool.allowsTrials) return [];
  const sorts = tool.arguments
    .toSorted((a, b) => Number(isSortField(a)) - Number(isSortField(b)))
    .flatMap((argument) => {
      const { path } = argument;
      const current = valueAt(tool.args, ...path) ?? argument.default;
      return sortValuesOf(argument)
        .filter((value) => value !== current)
        .map((value): SortOrder => ({ name: `${dotted(path)}=${JSON.stringify(value)}`, values: [[path, value]] }));
    });
  return [...backwardOrder(tool, model, first), ...sorts];
}

function backwardOrder(tool: Tool, model: PagingModel, first: Sample): SortOrder[] {
  const [before] = named(tool.arguments, ['before']);
  const [size] = named(tool.arguments.filter(mayBeNumber), ['last']);
  const fields = fieldsOf(first.data);
  const [next] = named(fields, ['startcursor', 'prevcursor', 'previouscursor']);
  const [hasMore] = named(fields, PREVIOUS_NAMES);
  if (model.position?.style !== 'cursor' || !before || model.position.name === 'before' || !size || !next || !hasMore)
    return [];
  return [
    {
      name: `${dotted(size.path)} and ${dotted(before.path)}`,
      values: [model.position, model.size].flatMap((slot): ArgumentValues => (slot ? [[slot.path, undefined]] : [])),
      model: {
        ...model,
        size,
        position: { ...before, style: 'cursor', origin: 0 },
        signs: { ...model.signs, next: { path: next.path }, hasMore: { path: hasMore.path } },
      },
    },
  ];
}
