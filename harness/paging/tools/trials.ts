import { ServerError } from '../../errors.js';
import { valueAt } from '../../json.js';
import type { ToolCaller } from './caller.js';
import type { Field } from './document.js';
import type { Inputs, Position } from './inputs.js';
import { isDate } from './inputs.js';
import type { Look } from './look.js';
import { lookAt } from './look.js';
import { undecided } from './names.js';
import type { Sample } from './probe.js';
import { Probe } from './probe.js';
import type { Parameter } from './schema.js';
import { mayBe, mayBeNumeric } from './schema.js';
import { mentionsIn } from './text/sentences.js';

/** A tool with more free arguments than these has its paging ones named in the usual way. */
const MOST_TRIED = 8;
/** These narrow a list, and on dense ids they would pass for an offset. */
const FILTER = /(^|_|[a-z](?=[A-Z]))(id|min|since|until|year|timeout|timestamp)($|_|[A-Z])/i;

/** The arguments that nothing is known of, which might page the tool. */
export function freeArguments({ parameters, args }: ToolCaller, { position, size }: Inputs): Parameter[] {
  return parameters.filter(
    (parameter) =>
      ![position, size].some((known) => known?.path.join() === parameter.path.join()) &&
      valueAt(args, ...parameter.path) === undefined &&
      mayBe(parameter, 'integer', 'number', 'string') &&
      !parameter.schema.enum &&
      !isDate(parameter),
  );
}

const numericAmong = (parameters: Parameter[]): Parameter[] =>
  parameters.filter((each) => mayBeNumeric(each) && !FILTER.test(each.path.at(-1) ?? '')).slice(0, MOST_TRIED);

/** The argument, if any, that makes a page as long as its value. */
export async function sizeByTrial(
  caller: ToolCaller,
  { position }: Inputs,
  likely: Parameter[],
): Promise<Parameter | undefined> {
  for (const size of new Set([...likely, ...numericAmong(freeArguments(caller, { position }))])) {
    const probe = new Probe(caller, { position, size });
    const least = Math.max(2, probe.range.smallest);
    const [fewer, more] = [await probe.page(undefined, least), await probe.page(undefined, least + 1)];
    const weightOf = ({ text, data }: Sample): number => text.length + (JSON.stringify(data) ?? '').length;
    if (!fewer || !more || weightOf(fewer) >= weightOf(more)) continue;
    const look = await lookAt(caller, { position, size }).catch(unlessServerError);
    const [some, others] = [look?.idsIn(fewer), look?.idsIn(more)];
    if (some?.length === least && others?.length === least + 1 && some.every((id, n) => id === others[n])) return size;
  }
  return undefined;
}

function unlessServerError(error: unknown): undefined {
  if (!(error instanceof ServerError)) throw error;
}

/** The argument that moves the window. `unclear` are those that change the result in some other way. */
export async function positionByTrial(
  look: Look,
  likely: Parameter[],
): Promise<{ position?: Position; unclear: Parameter[] }> {
  const { probe, samples, idsIn, wayOf } = look;
  const { small, large } = samples;
  const [shown, all] = [idsIn(small), idsIn(large)];
  const free = [
    ...new Map(
      [...likely, ...freeArguments(probe.caller, probe.inputs)].map((each) => [each.path.join(), each]),
    ).values(),
  ];
  const send = (parameter: Parameter, value: unknown): Promise<Sample | undefined> =>
    probe.page(undefined, probe.inputs.size && small.size, [[parameter, value]]);
  const unclear: Parameter[] = [];

  const { next, hint, total } = wayOf(small);
  const cursor =
    next ?? hint?.value ?? mentionsIn(look.layout.split(small).frame).find(({ value }) => !/^\d+$/.test(value))?.value;
  for (const parameter of typeof cursor === 'string'
    ? free.filter((each) => mayBe(each, 'string')).slice(0, MOST_TRIED)
    : []) {
    if (continues(look, await send(parameter, cursor))) return { position: { ...parameter, style: 'cursor' }, unclear };
  }

  for (const parameter of numericAmong(free)) {
    for (const value of [2, 1]) {
      const sample = await send(parameter, value);
      const ids = idsIn(sample);
      // A filter changes the total, and a position does not.
      if (!sample || ids.length === 0 || wayOf(sample).total !== total || ids.join() === shown.join()) continue;
      const startsAt = (index: number): boolean =>
        index > 0 && index < all.length && ids.every((id, n) => id === (all[index + n] ?? id));
      for (const origin of [0, 1]) {
        if (startsAt(value - origin)) return { position: { ...parameter, style: 'offset', origin }, unclear };
        if (startsAt((value - origin) * shown.length))
          return { position: { ...parameter, style: 'page', origin }, unclear };
      }
      const isPageName = /page/i.test(parameter.path.at(-1) ?? '');
      if (isPageName && all.length === shown.length && continues(look, sample))
        return { position: { ...parameter, style: 'page' }, unclear };
      if (!unclear.includes(parameter)) unclear.push(parameter);
    }
  }
  return { unclear };
}

/** The field of the result that the tool takes as its cursor. */
export async function cursorFieldByTrial(look: Look, fields: Field[]): Promise<Field | undefined> {
  const { probe, samples } = look;
  for (const field of fields.slice(0, MOST_TRIED)) {
    if (continues(look, await probe.page(field.value, probe.inputs.size && samples.small.size))) return field;
  }
  return undefined;
}

/** It goes on from the small sample. A faulty tool may repeat or skip an item there, which is for the checks to find. */
function continues({ samples: { small, large }, idsIn }: Look, sample: Sample | undefined): boolean {
  const [shown, all, ids] = [idsIn(small), idsIn(large), idsIn(sample)];
  if (ids.length === 0 || ids[0] === shown[0] || ids.every((id) => shown.includes(id))) return false;
  return all.length <= shown.length + 1 || Math.abs(all.indexOf(ids[0] as string) - shown.length) <= 1;
}

/** Whichever page number gives what no page number gives is the first. Many tools take 0 for 1. */
export async function originByTrial({ probe, samples: { usual }, idsIn }: Look): Promise<number> {
  const gives = async (page: number): Promise<string | undefined> =>
    idsIn(await probe.page(page, probe.range.asked))[0];
  const [first] = idsIn(usual);
  if (first === undefined) return 1;
  const [zero, one] = [await gives(0), await gives(1)];
  if (probe.inputs.position?.required) return zero === undefined || zero === one ? 1 : 0;
  if (one === first) return 1;
  if (zero === first) return 0;
  throw undecided(probe.caller.name, 'neither page 0 nor page 1 is its first page', [
    ['firstPage', '0'],
    ['firstPage', '1'],
  ]);
}
