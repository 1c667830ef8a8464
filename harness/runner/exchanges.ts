import { stringifyJson } from '../common/json.js';
import { LIMITS } from '../common/limits.js';
import { count, digits, quote, withoutDigests } from '../common/text.js';
import type { Exchange, ShownCall } from '../report/report.js';
import type { Exhibit } from './check.js';

/** Of a long text, so much is kept of its start and of its end, where the cursor usually is. */
const KEPT = { head: 200, tail: 400 };
const WIDTH = LIMITS.evidenceCharacters - KEPT.head - KEPT.tail;

/** The requests that a judge named, as a report shows them. */
export function exchangesOf(
  proof: (Exhibit | undefined)[],
  mask: (text: string) => string,
  callOf?: (exhibit: Exhibit) => ShownCall | undefined,
): Exchange[] {
  const exhibits = proof.filter((exhibit) => exhibit !== undefined);
  const distinct = exhibits.filter(
    ({ request }, n) => exhibits.findLastIndex((other) => other.request === request) === n,
  );
  return distinct.map((exhibit) => {
    const { label, request, field } = exhibit;
    const focus = typeof exhibit.focus === 'string' ? withoutDigests(exhibit.focus) : exhibit.focus;
    const sent = mask(request.text ? (stringifyJson(request.text.sent) ?? '') : summaryOfRequest(request));
    const received = mask(request.text?.received ?? summaryOfReply(request, focus));
    const spelling = [...withItsKey(focus, focus === request.cursor ? sent : received), ...spellingsOf(focus)]
      .map(mask)
      .find((each) => received.includes(each) || sent.includes(each));
    const middle = middleOf(spelling, received);
    return {
      label,
      request: cutAround(sent, [middleOf(spelling, sent)]),
      response: cutAround(received, field ? [middle, placeOfField(field, focus, received, middle)] : [middle]),
      focus: spelling && spelling.length <= LIMITS.evidenceCharacters / 2 ? spelling : undefined,
      ms: Math.round((request.ended - request.began) * 10) / 10,
      httpStatus: request.httpStatus,
      call: callOf?.(exhibit),
    };
  });
}

/** A number, `false` or `null` is found all over a reply, so it is shown with its key, if that is clear. */
function withItsKey(focus: unknown, text: string): string[] {
  if (typeof focus !== 'number' && typeof focus !== 'boolean' && focus !== null) return [];
  const members = [...text.matchAll(/"([\w-]+)\\?": ?([\w.+-]+)/g)].filter(
    ([, key, value]) => value === stringifyJson(focus) && key !== 'id' && key !== 'isError',
  );
  const [first] = members;
  return first && members.every(([, key]) => key === first[1]) ? [first[0]] : [];
}

/** A value as a whole string of JSON or as part of one, and as a tool's JSON stands inside the JSON of its reply. */
function spellingsOf(focus: unknown): string[] {
  if (focus === undefined || focus === '') return [];
  const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);
  const json = stringifyJson(focus);
  return typeof focus === 'string' ? [json, escaped(json), escaped(focus), escaped(escaped(focus))] : [json];
}

function middleOf(focus: string | undefined, text: string): number {
  return focus && text.includes(focus) ? text.indexOf(focus) + Math.min(focus.length, WIDTH) / 2 : 0;
}

/** The keys between an item's identity and its field are counted, as their number does not depend on spacing or escapes. */
function placeOfField({ item, name }: NonNullable<Exhibit['field']>, id: unknown, text: string, idAt: number): number {
  const entries = Object.entries(item);
  const earlier = name === undefined ? entries : entries.slice(0, Object.keys(item).indexOf(name));
  const keysIn = (json: string): number[] => [...json.matchAll(/"\s*:/g)].map(({ index }) => index);
  const json = stringifyJson(item);
  const upToId = json.slice(0, Math.max(0, json.indexOf(`:${stringifyJson(id)}`) + 1));
  const steps = keysIn(stringifyJson(Object.fromEntries(earlier))).length - keysIn(upToId).length;
  const keys = keysIn(text);
  return keys[keys.filter((at) => at < idAt).length + steps] ?? text.length;
}

/** Keeps both ends, and what lies around each of these places. */
function cutAround(text: string, places: number[]): string {
  if (text.length <= LIMITS.evidenceCharacters) return text;
  const width = Math.floor(WIDTH / places.length);
  const starts = places.map((place) =>
    Math.round(Math.min(Math.max(KEPT.head, place - width / 2), text.length - KEPT.tail - width)),
  );
  const spans = starts.sort((a, b) => a - b).map((start) => [start, start + width] as const);
  let [kept, reached] = [text.slice(0, KEPT.head), KEPT.head];
  for (const [from, to] of [...spans, [text.length - KEPT.tail, text.length] as const]) {
    if (from > reached) kept += `…[${count(from - reached, 'character')} cut]…`;
    kept += text.slice(Math.max(from, reached), to);
    reached = to;
  }
  // A slice keeps its whole parent string alive; passing through a buffer makes a true copy.
  return Buffer.from(kept).toString();
}

/** These two stand in for text that the history has let go of. */
function summaryOfRequest({ cursor }: Exhibit['request']): string {
  return `(The text was not kept. The request had ${cursor === undefined ? 'no cursor' : `the cursor ${stringifyJson(cursor)}`}.)`;
}

function summaryOfReply({ answer }: Exhibit['request'], focus: unknown): string {
  if (answer?.kind !== 'page') return `(the server ${answer?.message})`;
  const { ids, next } = answer;
  const place = ids.indexOf(String(focus));
  const items =
    ids.length === 0 ? 'no items' : `${count(ids.length, 'item')}, from ${quote(ids[0])} to ${quote(ids.at(-1))}`;
  const pointer = place === -1 ? '' : `; item ${digits(place + 1)} is ${stringifyJson(focus)}`;
  return `(The text was not kept. The page held ${items}${pointer}; its cursor is ${stringifyJson(next) ?? 'absent'}.)`;
}
