import { count, quote, quoteSome } from '../../harness/common/text.js';
import { cutIn, defaultReplyIn, saysMore } from '../../harness/history/cuts.js';
import { isServed } from '../../harness/history/operations.js';
import { issuesCursors } from '../../harness/history/walk.js';
import type { Evidence } from '../../harness/runner/check.js';
import { defineCheck, fail, pass, skip, warn } from '../../harness/runner/check.js';
import { dotted } from '../../harness/schema/names.js';
import { defaultSize } from '../../harness/workloads/default-size.js';
import { largestSize } from '../../harness/workloads/resize.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { show } from '../exhibits.js';
import { naming } from '../losses.js';
import { needPages } from '../needs.js';

const UNSEEN =
  'A silent cut in a result that ends at a round number, and that no argument narrows. To find one, give a baseline.';

export const cut = defineCheck({
  id: 'tool/cut',
  on: ['tool'],
  requirement: 'A reply that lacks some of the items says so.',
  verdicts:
    'Warns if the reply to a call with no size and no position lacks items that a larger size, a next page or a narrower query shows, and has nothing beside its items that a whole result lacks. Fails if such a tool takes a cursor and gives none. Narrower queries are tried only under --explore.',
  basis: basis('own', 'tools', 'The specification leaves paging within a tool to the tool.'),
  impact: 'A model takes part of the result for all of it, and answers from that part.',
  advice:
    'Say in the result that there is more, with a total or a flag, and give a cursor or an offset that reaches the rest.',
  needs: [survey, largestSize, defaultSize],
  judge(history) {
    const { walk } = needPages(history);
    const reply = defaultReplyIn(history);
    if (!reply) return skip('The tool requires a size, so it has no default reply.');
    const { position, unit, tool } = history.list;
    const held = count(reply.answer.ids.length, unit);
    const found = cutIn(history);
    if (!found) {
      const hasCompared =
        history.requests.some((each) => isServed(each) && each.values) || history.list.sizes || position !== 'none';
      if (hasCompared || saysMore(reply))
        return pass(`No other call shows an item that the default reply of ${held} lacks without saying so.`);
      return skip('Nothing could be held against the reply.', {
        uncovered: /^(10|20|25|5)0+$/.test(String(reply.answer.ids.length)) ? UNSEEN : undefined,
      });
    }
    const { witness, ids, isSilent, again } = found;
    if (!isSilent) return pass(`The default reply has ${held}, and a sign that there is more.`);
    if (!again) return skip('The result changed, or the calls ran out, before a cut could be confirmed.');
    const how = witness.values
      ? `with ${witness.values.map(([path, value]) => `${dotted(path)}=${quote(value)}`).join(' and ')}`
      : witness.cursor === undefined
        ? 'at a larger size'
        : 'for the next page';
    const evidence: Evidence = {
      expected: 'all the items, or a sign that there are more',
      actual:
        unit === 'item' ? `${held} without ${quoteSome(ids)}, which the call ${how} gives` : `${held}, and more ${how}`,
      items: unit === 'item' ? naming('missing', ids, true) : undefined,
      proof: [show('the default call', reply), show(`the call ${how}`, witness, ids[0])],
    };
    const message = `The default reply stops at ${held}, and nothing says that there are more.`;
    if (
      position !== 'cursor' ||
      tool?.takesKey ||
      tool?.positions.areKeys ||
      history.walks.some(issuesCursors) ||
      issuesCursors(walk)
    )
      return warn(message, { ...evidence, explainedBy: ['tool/totals', 'tool/page-size', 'walk/terminates'] });
    return fail(`${message} The tool takes a cursor, and gives none.`, {
      ...evidence,
      advice: 'Put the cursor of the next page into the result, in its text and in its structuredContent.',
      charges: () => ids.slice(0, 3).map((item) => ({ kind: 'cut', item, call: again, seenIn: [witness] })),
      explains: ['forged/rejected', 'tool/page-size'],
    });
  },
});
