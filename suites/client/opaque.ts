import { count, quote } from '../../harness/common/text.js';
import { serveCursors, serveLong, servePlain } from '../../harness/hosting/workloads/servings.js';
import { defineCheck, fail, pass, skip } from '../../harness/runner/check.js';
import { basis } from '../basis.js';
import { evidenceOfHalt, haltAt, NOT_REACHED, needFollower, pagesPassed } from './halts.js';

export const opaque = defineCheck({
  id: 'client/opaque',
  role: 'client',
  requirement: 'A client sends each cursor back exactly as it came.',
  verdicts:
    'Fails if one comes back changed, or not at all: with spaces, +/=%, non-ASCII, JSON, leading zeros, digits past 2^53, or 8 KB long.',
  basis: basis('MUST', 'guidelines', 'Clients must treat cursors as opaque tokens, and neither parse nor modify them.'),
  impact: 'The server refuses the cursor or starts elsewhere, so listing fails or loses items.',
  advice: 'Keep the cursor as the string that it is. Do not trim it, parse it, decode it or put it into a URL.',
  needs: [servePlain, serveCursors, serveLong],
  judge(history) {
    const halt = haltAt(history, 'cursor');
    if (!halt) {
      needFollower(history);
      const { passed } = pagesPassed(history, 'cursor');
      return passed > 0 ? pass(`${count(passed, 'unusual cursor')} came back unchanged.`) : skip(NOT_REACHED);
    }
    const cursor = quote(halt.scene.script.pages[halt.page - 1]?.cursor);
    const message = halt.changed
      ? `The cursor ${cursor} comes back as ${quote(halt.changed.cursor)}.`
      : `The client stops at the cursor ${cursor}.`;
    return fail(message, evidenceOfHalt(halt));
  },
});
