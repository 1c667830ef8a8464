import { opening, quote } from '../../common/text.js';
import { toolRefusal } from '../../paging/failure.js';
import type { Failure, PageRequest, PageWithItems } from '../../paging/paged-list.js';
import { type Content, contentOf, isKey, type PagingModel, type PositionSlot } from '../model.js';
import type { ToolResult } from '../result.js';
import { identify } from './identify.js';
import { valueIn, type WayOn, wayOnIn } from './signs.js';

const COMPLAINT =
  /\b(error|invalid|fail(ed|ure)?|cannot|could not|unable|unknown|unrecognized|malformed|expired|bad|must be|not valid|exception)\b/i;
const NOTHING_FOUND = /\bno (\w+ ){0,3}(found|results|more)\b/i;
const ABOUT_POSITION = /cursor|token|offset|page/i;
/** A result with no items that is longer than this is not an empty page. */
const LONGEST_NOTICE = 600;

/** One result as a page. `cursor` and `size` are what was sent, and `start` is the page's place in its walk. */
export function readPage(model: PagingModel, result: ToolResult, asked: PageRequest): PageWithItems | Failure {
  const { position, layout, identity, extras } = model;
  const whole = contentOf(model, result);
  const failure = failureIn(model, result, whole, asked.start !== undefined);
  if (failure) return failure;

  const own = extras
    ? { ...whole, items: whole.items.filter((item) => !extras.includes(identify(identity, item))) }
    : whole;
  const content = position?.isInclusive ? withoutAnchor(model, result, own, asked.cursor) : own;
  const { items, lengths = [items.length] } = content;
  const way = wayOnIn(model, result, content, asked.cursor);
  const { hasMore, range, hint, link } = way;
  // Some tools count on the first page alone, and leave the field at its zero from then on.
  const total = way.total === 0 && items.length > 0 && asked.cursor !== undefined ? undefined : way.total;
  const { beyond, due, goesOn, isAssumed, isAtWindow } =
    position && position.style !== 'cursor'
      ? afterNumber(model, position, way, asked, lengths)
      : afterCursor(model, way);
  const first =
    asked.start ?? (position?.style === 'offset' ? Number(asked.cursor ?? position.origin) - position.origin : 0);
  return {
    kind: 'page',
    items,
    ids: items.map((item, n) => layout.identify?.(item, first + n) ?? identify(identity, item)),
    next: goesOn ? beyond : undefined,
    nextIs: goesOn && isAssumed ? 'assumed' : undefined,
    flaws: [],
    facts: {
      total,
      hasMore,
      beyond,
      range,
      link,
      hint: hint && { ...hint, due },
      countMargin: Math.max(...lengths) - Math.min(...lengths) || undefined,
      isNextStated: (way.next ?? hint?.value) !== undefined || undefined,
      isAtWindow,
      isUnsized: (asked.cursor !== undefined && position?.goesWithout?.size) || undefined,
      notice: layout.paths && result.data === undefined ? opening(result.text, LONGEST_NOTICE) : undefined,
      isUnordered: layout.isUnordered || undefined,
    },
  };
}

/** A key such as `max_id` serves the item that it names once more. */
function withoutAnchor({ signs }: PagingModel, result: ToolResult, content: Content, sent: unknown): Content {
  const key = signs.next && valueIn(signs.next, result, { ...content, items: content.items.slice(0, 1) });
  return sent !== undefined && String(key) === String(sent) ? { ...content, items: content.items.slice(1) } : content;
}

interface Onward {
  /** The position after the page, and the least that its items allow. */
  beyond: unknown;
  due?: number;
  goesOn: boolean;
  /** The tool has not said that there is more. */
  isAssumed?: boolean;
  isAtWindow?: boolean;
}

function afterCursor({ position, signs }: PagingModel, { next, hasMore }: WayOn): Onward {
  const isAssumed = isKey(signs.next) && hasMore === undefined;
  return { beyond: position && next, goesOn: hasMore ?? next !== undefined, isAssumed };
}

/** An offset or a page number can be worked out where the tool states none. */
function afterNumber(
  { signs }: PagingModel,
  { style, origin, max = Number.POSITIVE_INFINITY }: PositionSlot,
  { next, hasMore, total, hint }: WayOn,
  { cursor, size }: PageRequest,
  lengths: number[],
): Onward {
  const [here, held = 0] = [Number(cursor ?? origin), lengths[0]];
  const isOffset = style === 'offset';
  const due = here + (isOffset ? Math.min(...lengths) : 1);
  const worked = isOffset ? here + (lengths.find((length) => length === size) ?? held) : due;
  // A sentence that points back into its own page is not followed, so that the rest can still be checked.
  const hinted = isOffset && typeof hint?.value === 'number' && hint.value >= due ? hint.value : undefined;
  // Beside an end flag, a next position such as 0 only fills its place.
  const beyond = hasMore === false && Number(next) < due ? worked : (next ?? hinted ?? worked);
  const isAssumed = hasMore === undefined && !signs.statesNext;
  // Some tools state the next offset or page even after the last item.
  const isSpent = held === 0 && (beyond === here || (hasMore === undefined && total !== undefined));
  const saysMore = isAssumed ? held > 0 : (hasMore ?? next !== undefined) && !isSpent;
  const isAtWindow = (saysMore ? Number(beyond) > max : Number(beyond) >= max) || undefined;
  return { beyond, due, goesOn: saysMore && !isAtWindow, isAssumed, isAtWindow };
}

/** A tool may answer with a sentence where its list should be. Within a walk, a lone line is an item, whatever it says. */
function failureIn(
  { layout }: PagingModel,
  result: ToolResult,
  { items }: Content,
  isInWalk: boolean,
): Failure | undefined {
  const { text, data } = result;
  const mayBeNotice = layout.takesAnyLine && !isInWalk && ABOUT_POSITION.test(text);
  const isLoneLine = mayBeNotice && items.length === 1 && !text.trim().includes('\n');
  if (layout.hasPlaceForItems?.(data) || (items.length > 0 && !isLoneLine)) return undefined;

  const notice = text.slice(0, LONGEST_NOTICE);
  if (COMPLAINT.test(notice) && !NOTHING_FOUND.test(notice)) return toolRefusal(text, false);
  const leavesArrayOut = layout.mayOmitItems && data !== undefined;
  if (isLoneLine || leavesArrayOut || text === notice) return undefined;
  const message = `gave a result unlike the others, which begins ${quote(text.slice(0, 100))}`;
  return { kind: 'blocked', message, text: '' };
}
