import { isObject, stringifyJson, valueAt } from '../common/json.js';
import { clip, digits, opening, quote, withoutDigests } from '../common/text.js';
import type { History } from '../history/history.js';
import type { FailedRequest } from '../history/operations.js';
import { isServed } from '../history/operations.js';
import { readCallOf } from '../history/raw-calls.js';
import type { ListTraits, ServedPage } from '../paging/paged-list.js';
import { replyOf } from '../proof/replies.js';
import type { ShownCall, ShownItem } from '../report/report.js';
import { fieldsOf } from '../schema/document.js';
import { dotted } from '../schema/names.js';
import type { Exhibit, Outcome } from './check.js';

const MOST = { atEachEnd: 2, marked: 6, fields: 3, valueCharacters: 40, textCharacters: 400 };

/** A call of a tool as people read it: the arguments, the telling items one to a line, and the way on. */
export function shownCallOf(
  history: History,
  { request: named, focus, mark: role }: Exhibit,
  outcome: Outcome,
): ShownCall | undefined {
  const request = history.requests.find((each) => each === named);
  const read = request && readCallOf(history, request);
  const { tool, unit } = history.list;
  if (!tool || !request || !read) return undefined;
  const { mask } = history.terms;
  const sent = valueAt(request.text?.sent, 'params');
  const about = {
    tool: String(valueAt(sent, 'name') ?? tool.name),
    args: JSON.parse(stringifyJson(valueAt(sent, 'arguments') ?? read.args)),
  };
  if (!isServed(request))
    return { ...about, rows: [], text: clip(mask(describeFailure(request as FailedRequest)), MOST.textCharacters) };
  const { ids, facts } = request.answer;
  const wayOn = wayOnOf(request.answer, history.list, mask);
  if (unit === 'character')
    return { ...about, rows: [], text: clip(mask(read.raw.chunk ?? ''), MOST.textCharacters), wayOn };
  const fates = new Map((outcome.items ?? []).flatMap(({ what, ids: some }) => some.map((id) => [id, what] as const)));
  const isTelling = (id: string): boolean => id === focus || fates.has(id);
  const telling = [...ids.keys()]
    .filter((n) => isTelling(ids[n] as string))
    .sort((a, b) => Number(ids[b] === focus) - Number(ids[a] === focus))
    .slice(0, MOST.marked);
  const isShown = (n: number): boolean =>
    n < MOST.atEachEnd || n >= ids.length - MOST.atEachEnd || telling.some((at) => Math.abs(at - n) <= 1);
  const rows: ShownCall['rows'] = [];
  for (const [n, id] of ids.entries()) {
    const last = rows.at(-1);
    if (isShown(n) || (isShown(n - 1) && isShown(n + 1))) {
      const mark = id === focus ? (role ?? fates.get(id) ?? 'this item') : fates.get(id);
      rows.push({
        name: opening(mask(withoutDigests(id)), 2 * MOST.valueCharacters),
        fields: fieldsToShow(read.items[n], id, outcome.tellingField, mask),
        mark,
      });
    } else if (last && 'omitted' in last) last.omitted++;
    else rows.push({ omitted: 1 });
  }
  const text =
    ids.length === 0
      ? (facts.notice ?? (tool.isUnpaged ? opening(mask(replyOf(read.raw).text), MOST.textCharacters) : undefined))
      : undefined;
  return { ...about, rows, text, wayOn };
}

const describeFailure = ({ answer }: FailedRequest): string =>
  answer.kind === 'refused' && answer.text ? `Refused: ${answer.text}` : `The server ${answer.message}.`;

function fieldsToShow(
  item: unknown,
  id: string,
  telling: string[] | undefined,
  mask: (text: string) => string,
): ShownItem['fields'] {
  const name = withoutDigests(id);
  const isMarked = (path: string[]): boolean => dotted(path) === (telling && dotted(telling));
  const fields = (isObject(item) ? fieldsOf(item) : []).filter(
    ({ path, value }) =>
      isMarked(path) || (!Array.isArray(value) && value !== '' && value !== null && !name.includes(String(value))),
  );
  const shown = [
    ...fields.filter(({ path }) => !isMarked(path)).slice(0, MOST.fields - Number(Boolean(telling))),
    ...fields.filter(({ path }) => isMarked(path)),
  ];
  return shown.map(({ path, value }) => ({
    name: path[0] === '@key' ? 'under' : mask(dotted(path)),
    value: opening(mask(typeof value === 'string' ? value : stringifyJson(value)), MOST.valueCharacters),
    isMarked: isMarked(path) || undefined,
  }));
}

function wayOnOf(
  { next, nextIs, facts }: ServedPage,
  { position }: ListTraits,
  mask: (text: string) => string,
): string {
  const value = quote(typeof next === 'string' ? mask(next) : next);
  const parts = [
    next !== undefined &&
      (facts.isNextStated || position === 'cursor') &&
      `${nextIs ? 'goes on after' : `next ${position}`} ${value}`,
    facts.hasMore !== undefined && (facts.hasMore ? 'says that there is more' : 'says that there is no more'),
    facts.total !== undefined && `total ${digits(facts.total)}`,
  ];
  return parts.filter(Boolean).join('; ') || (position === 'cursor' ? 'no cursor' : 'no sign of more');
}
