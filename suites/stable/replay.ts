import { defineCheck, fail, pass, warn } from '../../harness/runner/check.js';
import { count } from '../../harness/text.js';
import { basis } from '../basis.js';
import { evidenceFor, needStability } from './model.js';

export const replay = defineCheck({
  id: 'stable/replay',
  requirement: 'A cursor that is sent again starts at the same place.',
  verdicts: 'Fails if it starts elsewhere; the page size may differ. Warns if it is refused.',
  basis: basis('SHOULD', 'guidelines', 'Servers should provide stable cursors.'),
  impact: 'A client that retries a request, or refreshes one cached page, skips items or fails.',
  advice: 'Keep the whole position in the cursor, and none of it in the server.',
  async run(list) {
    const { replay: violation, cases } = await needStability(list);
    if (!violation) return pass(`Replayed cursors kept their place in ${count(cases, 'scenario')}.`);
    const evidence = evidenceFor(violation);
    if (violation.kind === 'refused') return warn(`Sent again, ${violation.request} is refused.`, evidence);
    return fail(
      `Sent again, ${violation.request} ${violation.kind === 'moved' ? 'gives another page' : 'gets no answer'}.`,
      evidence,
    );
  },
});
