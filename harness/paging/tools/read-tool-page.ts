import { valueAt } from '../../json.js';
import { quote } from '../../text.js';
import { toolRefusal } from '../failure.js';
import type { Ask, Failure, Reading } from '../paged-list.js';
import { isNumbered } from '../paged-list.js';
import type { Convention } from './convention.js';
import { styleOf } from './inputs.js';
import { identify } from './item-identity.js';
import type { Content, Layout } from './layout.js';
import type { ToolResult } from './result.js';

const COMPLAINT =
  /\b(error|invalid|fail(ed|ure)?|cannot|could not|unable|unknown|unrecognized|malformed|expired|bad|must be|not valid|exception)\b/i;
const ABOUT_POSITION = /cursor|token|offset|page/i;
/** A result with no items that is longer than this is not an empty page. */
const LONGEST_NOTICE = 600;

/** One result of a tool as a page. `position` and `size` are what was sent, and `start` is the page's place in its walk. */
export function readToolPage(
  convention: Convention,
  result: ToolResult,
  { cursor: position, size, start }: Ask,
): Reading | Failure {
  const { inputs, layout, identity, signposts, origin } = convention;
  const content = layout.split(result);
  const { items, lengths = [items.length] } = content;
  const failure = failureIn(layout, result, content, start !== undefined);
  if (failure) return failure;

  const style = styleOf(inputs);
  const numbered = isNumbered({ position: style });
  const { next: stated, hasMore, total, hint, range } = signposts.read(result, content, position, origin);
  const here = Number(position ?? origin);
  const [least, worked] =
    style === 'page'
      ? [here + 1, here + 1]
      : [here + Math.min(...lengths), here + (lengths.includes(size ?? -1) ? Number(size) : items.length)];
  // A sentence that points back into its own page is not followed, so that the rest can still be checked.
  const hinted = style === 'offset' && typeof hint?.value === 'number' && hint.value >= least ? hint.value : undefined;
  const beyond = numbered ? (stated ?? hinted ?? worked) : style === 'cursor' ? stated : undefined;

  const isAssumed = numbered && hasMore === undefined && !signposts.stateNext;
  // Some tools state the next offset or page even after the last item.
  const isSpent = numbered && items.length === 0 && (beyond === here || (hasMore === undefined && total !== undefined));
  const goesOn = isAssumed ? items.length > 0 : (hasMore ?? stated !== undefined) && !isSpent;
  const first = start ?? (style === 'offset' ? here - origin : 0);
  return {
    kind: 'page',
    items,
    ids: items.map((item, n) => (layout.unit === 'character' ? `${item} at ${first + n}` : identify(identity, item))),
    next: goesOn ? beyond : undefined,
    nextIs: goesOn && isAssumed ? 'assumed' : undefined,
    flaws: [],
    facts: {
      total,
      hasMore,
      beyond,
      range,
      hint: hint && { ...hint, due: numbered ? least : undefined },
      leeway: Math.max(...lengths) - Math.min(...lengths) || undefined,
    },
  };
}

/** A tool may answer with a sentence where its list should be. Within a walk, a lone line is an item, whatever it says. */
function failureIn(
  layout: Layout,
  { text, data }: ToolResult,
  { items }: Content,
  isInWalk: boolean,
): Failure | undefined {
  const mayBeNotice = layout.isShapeless && !isInWalk && ABOUT_POSITION.test(text);
  const isLoneLine = mayBeNotice && items.length === 1 && !text.trim().includes('\n');
  const hasList = layout.path
    ? Array.isArray(valueAt(data, ...layout.path)) || items.length > 0
    : items.length > 0 && !isLoneLine;
  if (hasList) return undefined;
  if (COMPLAINT.test(text) && !/\bno (\w+ ){0,3}(found|results|more)\b/i.test(text)) return toolRefusal(text, false);
  if (isLoneLine || text.length <= LONGEST_NOTICE || (layout.path && data !== undefined)) return undefined;
  return {
    kind: 'blocked',
    message: `gave a result unlike the others, which begins ${quote(text.slice(0, 100))}`,
    text: '',
  };
}
