import type { Position } from './inputs.js';
import type { Look } from './look.js';
import { normalise } from './names.js';
import type { Sample } from './probe.js';
import type { Parameter } from './schema.js';
import { mayBe } from './schema.js';
import type { Mention } from './text/mentions.js';
import { mentionsIn } from './text/mentions.js';
import { positionNames } from './text/prose.js';
import { continues, freeArguments, MOST_TRIED, NEARBY, numericAmong, standsAt, unexplainedFields } from './trials.js';

/** The argument that moves the window. `unclear` are those that might, though no trial has shown how. */
export interface PositionFound {
  position?: Position;
  unclear: Parameter[];
}

/** Each is tried in every free argument, so they are kept few. */
const MOST_CURSORS = 3;
const NO_CURSOR = 'not-a-cursor';

export async function positionByTrial(look: Look, likely: Parameter[]): Promise<PositionFound> {
  const { caller, inputs } = look.probe;
  const candidates = [...likely, ...freeArguments(caller, inputs)];
  const free = [...new Map(candidates.map((each) => [each.path.join(), each])).values()];
  const cursor = await cursorArgument(look, free);
  if (cursor) return { position: { ...cursor, style: 'cursor' }, unclear: [] };

  const unclear = new Set(free.filter((each) => isMentioned(look, each)));
  for (const parameter of numericAmong(free)) {
    for (const value of [2, 1]) {
      const ids = await itemsMovedBy(look, parameter, value);
      if (!ids) continue;
      const position = placeAmongKnown(look, parameter, value, ids) ?? (await pageBeyondKnown(look, parameter, ids));
      if (position) return { position: await toldFromPage(look, position), unclear: [] };
      unclear.add(parameter);
    }
  }
  return { unclear: [...unclear] };
}

function send({ probe, samples }: Look, parameter: Parameter, value: unknown): Promise<Sample | undefined> {
  return probe.page(undefined, probe.inputs.size && samples.small.size, [[parameter, value]]);
}

const nameOf = ({ path }: Parameter): string => normalise(path.at(-1) ?? '');

/** Until a second page has been seen, a line of the frame may pass for part of an item. But a field of the items comes more than once. */
function mentionsOn({ layout, samples: { small, large }, probe, idsIn }: Look): Mention[] {
  const names = positionNames(probe);
  const inFrame = mentionsIn(layout.split(small).frame, names);
  if (layout.path || layout.unit !== 'item' || idsIn(small).length < 2) return inFrame;
  const inLargest = mentionsIn(large.text, names);
  const isLone = ({ name, isLabelled }: Mention): boolean =>
    isLabelled && inLargest.filter((other) => other.name === name).length <= 1;
  return [...inFrame, ...mentionsIn(small.text, names).filter(isLone)];
}

/** A sentence on the first page gives this argument a value. */
export const isMentioned = (look: Look, parameter: Parameter): boolean =>
  mentionsOn(look).some(({ name, isLabelled }) => isLabelled && normalise(name) === nameOf(parameter));

async function cursorArgument(look: Look, free: Parameter[]): Promise<Parameter | undefined> {
  const textual = free.filter((each) => mayBe(each, 'string')).slice(0, MOST_TRIED);
  for (const cursor of possibleCursors(look)) {
    for (const parameter of textual) {
      if (await takesCursor(look, parameter, valueFor(parameter, cursor))) return parameter;
    }
  }
  return undefined;
}

/** A filter that matches nothing answers the same to any word, and that answer may look like an item. */
async function takesCursor(look: Look, parameter: Parameter, cursor: string): Promise<boolean> {
  const page = await send(look, parameter, cursor);
  if (!continues(look, page)) return false;
  return look.idsIn(await send(look, parameter, NO_CURSOR)).join() !== look.idsIn(page).join();
}

/** What the first page has that might be its cursor, the likeliest first. */
function possibleCursors(look: Look): string[] {
  const { next, hint } = look.wayOf(look.samples.small);
  const mentioned = mentionsOn(look).filter(({ value }) => /\D/.test(value));
  const values = [next, hint?.value, ...[...mentioned, ...unexplainedFields(look)].map(({ value }) => value)];
  return [...new Set(values.filter((value) => typeof value === 'string'))].slice(0, MOST_CURSORS);
}

/** A next link has the cursor in its query. The link is only read. */
function valueFor({ path }: Parameter, cursor: string): string {
  const query = cursor.includes('?') ? cursor.slice(cursor.indexOf('?')) : '';
  return new URLSearchParams(query).get(path.at(-1) ?? '') ?? cursor;
}

/** The items that come with this value, if they are others. A filter changes the total, and a position does not. */
async function itemsMovedBy(look: Look, parameter: Parameter, value: number): Promise<string[] | undefined> {
  const { samples, idsIn, wayOf } = look;
  const sample = await send(look, parameter, value);
  const ids = idsIn(sample);
  if (!sample || ids.length === 0 || wayOf(sample).total !== wayOf(samples.small).total) return undefined;
  return ids.join() === idsIn(samples.small).join() ? undefined : ids;
}

/** Where the items stand in the longest sample shows whether the value was an offset or a page number. */
function placeAmongKnown(look: Look, parameter: Parameter, value: number, ids: string[]): Position | undefined {
  const [shown, all] = [look.idsIn(look.samples.small), look.idsIn(look.samples.large)];
  // A few characters stand in many places by chance.
  const mayBePage = look.layout.unit === 'item';
  for (const slip of NEARBY) {
    for (const origin of [0, 1]) {
      const steps = value - origin;
      if (slip === 0 && standsAt(ids, all, steps)) return { ...parameter, style: 'offset', origin };
      if (mayBePage && steps > 0 && standsAt(ids, all, steps * shown.length + slip))
        return { ...parameter, style: 'page', origin };
    }
  }
  return undefined;
}

/** On pages of one item, a page number does just what an offset does. */
async function toldFromPage({ probe, samples, idsIn }: Look, position: Position): Promise<Position> {
  if (position.style !== 'offset' || samples.small.size !== 1 || !probe.inputs.size) return position;
  const second = await probe.page(undefined, 2, [[position, (position.origin ?? 0) + 1]]);
  return idsIn(second)[0] === idsIn(samples.large)[1] ? position : { ...position, style: 'page' };
}

/** With no size, the next page is all new. So is another project's list, and so the tool must also speak of pages. */
async function pageBeyondKnown(look: Look, parameter: Parameter, ids: string[]): Promise<Position | undefined> {
  const { samples, idsIn, wayOf } = look;
  const shown = idsIn(samples.small);
  const { hasMore, total = 0 } = wayOf(samples.small);
  const claimsMore = hasMore === true || total > shown.length;
  const speaksOfPages = claimsMore || nameOf(parameter).includes('page') || isMentioned(look, parameter);
  const isNew = (page: string[]): boolean => page.length > 0 && page.every((id) => !shown.includes(id));
  if (!speaksOfPages || !isNew(ids) || idsIn(samples.large).length > shown.length) return undefined;
  for (const origin of [1, 0]) {
    const isFirst = idsIn(await send(look, parameter, origin)).join() === shown.join();
    const second = isFirst ? idsIn(await send(look, parameter, origin + 1)) : [];
    if (!isNew(second)) continue;
    // Only the last page is short. Short results with more after them come from a size.
    const isFullOrLast = second.length >= shown.length || idsIn(await send(look, parameter, origin + 2)).length === 0;
    if (isFullOrLast) return { ...parameter, style: 'page', origin };
  }
  return undefined;
}
