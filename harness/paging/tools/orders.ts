import { valueAt } from '../../json.js';
import type { Values } from './caller.js';
import { fieldsOf } from './document.js';
import type { Look } from './look.js';
import { dotted, named, normalise } from './names.js';
import type { Parameter } from './schema.js';
import { mayBeNumeric } from './schema.js';

/** Another way through the same items that the schema offers. */
export interface SortOrder {
  /** Completes "the walk with …". */
  name: string;
  values: Values;
  /** For paging backward: its own inputs, and where the result has its way on. */
  backward?: { position: Parameter; size: Parameter; next: string[]; hasMore: string[] };
}

const SORT_FIELD = /^(sort|sortby|sortfield|sortkey|orderby|ordering)$/;
const SORT_DIRECTION = /^(order|direction|dir|sortorder|sortdirection|sortdir|orderdirection)$/;
const DIRECTION = /^(asc|desc|newest|oldest|latest|earliest)/i;
const REVERSING = /^(reverse|reversed|ascending|descending|asc|desc|sortdesc|sortdescending)$/;

export function ordersOf(look: Look): SortOrder[] {
  const { caller } = look.probe;
  if (!caller.allowsTrials) return [];
  const valuesOf = ({ path, schema }: Parameter): unknown[] => {
    const name = normalise(path.at(-1) ?? '');
    const offered = Array.isArray(schema.enum) ? schema.enum : [];
    if (schema.type === 'boolean') return REVERSING.test(name) ? [true, false] : [];
    // A "direction" may also be a filter, such as inbound and outbound.
    if (SORT_DIRECTION.test(name) && offered.some((value) => DIRECTION.test(String(value)))) return offered;
    return SORT_FIELD.test(name) ? offered.filter((value) => !/random|shuffle/i.test(String(value))) : [];
  };
  const isField = ({ path }: Parameter): number => Number(SORT_FIELD.test(normalise(path.at(-1) ?? '')));
  const sorts = caller.parameters
    .toSorted((a, b) => isField(a) - isField(b))
    .flatMap((parameter) => {
      const current = valueAt(caller.args, ...parameter.path) ?? parameter.schema.default;
      return valuesOf(parameter)
        .filter((value) => value !== current && value !== null)
        .map(
          (value): SortOrder => ({
            name: `${dotted(parameter.path)}=${JSON.stringify(value)}`,
            values: [[parameter, value]],
          }),
        );
    });
  return [...backwardOrder(look), ...sorts];
}

function backwardOrder({ probe: { caller, inputs }, samples }: Look): SortOrder[] {
  const [position] = named(caller.parameters, ['before']);
  const [size] = named(caller.parameters.filter(mayBeNumeric), ['last']);
  const fields = fieldsOf(samples.small.data);
  const [next] = named(fields, ['startcursor', 'prevcursor', 'previouscursor']);
  const [hasMore] = named(fields, ['haspreviouspage', 'hasprevious', 'hasprevpage', 'hasprev']);
  if (inputs.position?.style !== 'cursor' || !position || !size || !next || !hasMore) return [];
  const values: Values = [inputs.position, inputs.size].map((parameter) => [parameter, undefined]);
  return [
    {
      name: `${dotted(size.path)} and ${dotted(position.path)}`,
      values,
      backward: { position, size, next: next.path, hasMore: hasMore.path },
    },
  ];
}
