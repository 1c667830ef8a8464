import { count, quote } from '../harness/common/text.js';
import type { ProvenFailure } from '../harness/history/experiments.js';
import type { Gap } from '../harness/history/gaps.js';
import type { Page, Request, Walk } from '../harness/history/operations.js';
import type { Exhibit } from '../harness/runner/check.js';

export function showPage(page: Page | undefined, focus?: unknown, suffix = ''): Exhibit | undefined {
  return page && { label: `page ${page.number}${suffix}`, request: page.request, focus };
}

export function show(
  label: string,
  request: Request | undefined,
  focus: unknown = request?.cursor,
): Exhibit | undefined {
  return request && { label, request, focus };
}

/** A proven failure, after the ordinary request that was served beside it. */
export function showProven(label: string, { failure, control }: ProvenFailure): (Exhibit | undefined)[] {
  return [show('the control, which is served', control), show(label, failure)];
}

export function describeAnswer({ answer }: Request): string {
  if (answer.kind !== 'page') return [`the server ${answer.message}`, answer.detail].filter(Boolean).join('\n');
  const page =
    answer.ids.length === 0 ? 'an empty page' : `${count(answer.ids.length, 'item')} from ${quote(answer.ids[0])}`;
  return answer.next === undefined ? page : `${page} and a cursor`;
}

export const POSITION_NOUNS = { cursor: 'cursor', offset: 'offset', page: 'page number', none: 'cursor' };

/** The pages on both sides of a loss, each with the item that stands next to it. */
export function showGap({ pages, items }: Walk, { page, side }: Gap, suffix = ''): (Exhibit | undefined)[] {
  const [before, after] =
    side === 'before' ? [undefined, pages[0]] : [pages[page - 1], side === 'after' ? pages[page] : undefined];
  const marked = (each: Page | undefined, index: number, mark: string): Exhibit | undefined =>
    each && {
      ...(showPage(
        each,
        each.count > 0 && side !== 'inside' ? items.at(each.start + index) : undefined,
        suffix,
      ) as Exhibit),
      mark,
    };
  return [marked(before, (before?.count ?? 0) - 1, 'last before the gap'), marked(after, 0, 'first after the gap')];
}
