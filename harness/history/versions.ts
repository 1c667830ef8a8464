import { canonicalJson } from '../common/json.js';
import type { History } from './history.js';
import { isFailed, isServed } from './operations.js';

/**
 * The server has refused a cursor of its own as invalid, and served it later. So it has several states, and a cursor
 * belongs to one. If their items differ, they are versions of a list that changes. If not, the refusal has no excuse.
 */
export function acceptsCursorsAtTimes({ requests }: History): boolean {
  const refused = new Set<unknown>();
  for (const request of requests) {
    if (request.forgery || request.cursor === undefined || request.actor !== 'main') continue;
    const key = request.args ? canonicalJson(request.args) : request.cursor;
    if (isFailed(request) && request.answer.isProper) refused.add(key);
    else if (refused.has(key) && isServed(request)) return true;
  }
  return false;
}
