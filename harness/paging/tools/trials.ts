import { ServerError } from '../../errors.js';
import { stringsIn, valueAt } from '../../json.js';
import type { ToolCaller } from './caller.js';
import type { Field } from './document.js';
import type { Inputs } from './inputs.js';
import { isDate } from './inputs.js';
import type { Look } from './look.js';
import { lookAt } from './look.js';
import { allFields } from './markers.js';
import { undecided } from './names.js';
import type { Sample } from './probe.js';
import { Probe } from './probe.js';
import type { Parameter } from './schema.js';
import { mayBe, mayBeNumeric } from './schema.js';

/** A tool with more free arguments than these has its paging ones named in the usual way. */
export const MOST_TRIED = 8;
/** These narrow a list, and on dense ids they would pass for an offset. */
const FILTER = /(^|_|[a-z](?=[A-Z]))(id|min|since|until|year|timeout|timestamp)($|_|[A-Z])/i;
/** By how much a page may be off, and still show what an argument is for. */
export const NEARBY = [0, 1, -1];
const CLOCK_NAME = /time|date|(_a|[a-z]A)t$|request_?id|trace|took|elapsed|duration/i;
const CLOCK_VALUE = /^\d{4}-\d\d-\d\d[T ]\d\d:/;

/** The arguments that nothing is known of, which might page the tool. */
export function freeArguments({ parameters, args }: ToolCaller, { position, size }: Inputs): Parameter[] {
  const known = [position, size].map((parameter) => parameter?.path.join());
  const isFree = ({ path }: Parameter): boolean => !known.includes(path.join()) && valueAt(args, ...path) === undefined;
  const mayPage = (parameter: Parameter): boolean =>
    mayBe(parameter, 'integer', 'number', 'string') && !parameter.schema.enum && !isDate(parameter);
  return parameters.filter(isFree).filter(mayPage);
}

export const numericAmong = (parameters: Parameter[]): Parameter[] =>
  parameters.filter((each) => mayBeNumeric(each) && !FILTER.test(each.path.at(-1) ?? '')).slice(0, MOST_TRIED);

/** The argument, if any, that makes a page as long as its value. */
export async function sizeByTrial(
  caller: ToolCaller,
  { position }: Inputs,
  likely: Parameter[],
): Promise<Parameter | undefined> {
  for (const size of new Set([...likely, ...numericAmong(freeArguments(caller, { position }))])) {
    if (await setsLength(new Probe(caller, { position, size }))) return size;
  }
  return undefined;
}

/** A list of two items shows its size only at one. */
async function setsLength(probe: Probe): Promise<boolean> {
  const { smallest } = probe.range;
  for (const least of new Set([Math.max(2, smallest), smallest])) {
    const [fewer, more] = [await probe.page(undefined, least), await probe.page(undefined, least + 1)];
    if (fewer && more && weightOf(fewer) < weightOf(more) && (await growsByOne(probe, fewer, more))) return true;
  }
  return false;
}

async function growsByOne({ caller, inputs }: Probe, fewer: Sample, more: Sample): Promise<boolean> {
  const look = await lookAt(caller, inputs).catch(unlessServerError);
  if (!look) return false;
  if (look.layout.unit === 'character') return true;
  const all = look.idsIn(look.samples.large);
  const isStartOfAll = (sample: Sample): boolean =>
    all.length >= (sample.size ?? 0) && look.idsIn(sample).join() === all.slice(0, sample.size).join();
  return isStartOfAll(fewer) && isStartOfAll(more) && (fewer.size !== 1 || all.length === 2);
}

const weightOf = ({ text, data }: Sample): number => text.length + (JSON.stringify(data) ?? '').length;

function unlessServerError(error: unknown): undefined {
  if (!(error instanceof ServerError)) throw error;
}

/** The words in a result that might be its cursor. What the whole list has too is none. */
export function unexplainedFields({ probe, samples: { small, large }, idsIn }: Look): Field[] {
  const echoes = stringsIn(probe.caller.args);
  const isShorter = idsIn(small).length < idsIn(large).length;
  const isWord = ({ value }: Field): boolean =>
    typeof value === 'string' && /^\S+$/.test(value) && !echoes.includes(value);
  const isClock = ({ path, value }: Field): boolean =>
    CLOCK_NAME.test(path.at(-1) ?? '') || CLOCK_VALUE.test(String(value));
  const isConstant = ({ path, value }: Field): boolean => isShorter && valueAt(large.data, ...path) === value;
  return allFields(small).filter((field) => isWord(field) && !isClock(field) && !isConstant(field));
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
export function continues({ samples: { small, large }, idsIn }: Look, sample: Sample | undefined): boolean {
  const [shown, all, ids] = [idsIn(small), idsIn(large), idsIn(sample)];
  if (ids.length === 0 || ids.join() === shown.join()) return false;
  if (all.length > shown.length) return NEARBY.some((slip) => standsAt(ids, all, shown.length + slip));
  return ids[0] !== shown[0] && ids.some((id) => !shown.includes(id));
}

/** These items are those of `all` from an index past the first, as far as `all` goes. */
export const standsAt = (ids: string[], all: string[], index: number): boolean =>
  index > 0 && index < all.length && ids.every((id, n) => id === (all[index + n] ?? id));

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
