import { count, quote } from '../../harness/common/text.js';
import { isServed } from '../../harness/history/operations.js';
import { isNumbered } from '../../harness/paging/paged-list.js';
import { defineCheck, pass, warn } from '../../harness/runner/check.js';
import { forge } from '../../harness/workloads/forge/index.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { describeAnswer, show } from '../exhibits.js';
import { needPages } from '../needs.js';
import { casesAmong, isServedLikeGarbage, needAnswered } from './trials.js';

const POSITIONS = { cursor: 'a cursor', offset: 'an offset', page: 'a page number', none: 'a cursor' };

export const wrongType = defineCheck({
  id: 'forged/wrong-type',
  requirement: 'A number, boolean, array or object is not taken as a cursor.',
  verdicts: 'Warns if one is served. Any error code will do.',
  basis: basis('schema', 'schema', 'A Cursor is a string.'),
  impact: 'A client bug goes unnoticed, and a value of the wrong type reaches your query.',
  advice: 'Refuse a cursor that is not a string, before you decode it.',
  needs: [survey, forge],
  judge(history) {
    const answered = needAnswered(history, 'wrong-type', isServed);
    const trial = answered.find(isServed);
    if (!trial) return pass(`The server refused ${count(casesAmong(answered), 'value')} of the wrong type.`);

    const issuesNumbers = needPages(history).walk.pages.some(({ flaws }) =>
      flaws.some(({ kind }) => kind === 'cursor-type'),
    );
    const position = POSITIONS[history.list.position];
    return warn(`The value ${quote(trial.cursor)} is taken as ${position}.`, {
      expected: 'an error',
      minor: true,
      actual: describeAnswer(trial),
      advice: isNumbered(history.list)
        ? `Check the arguments against the input schema, and refuse ${position} that is not a whole number with isError: true.`
        : undefined,
      proof: [show('the value of the wrong type', trial)],
      explainedBy: [
        ...(isServedLikeGarbage(history, trial) ? ['forged/rejected' as const] : []),
        ...(issuesNumbers ? ['walk/page-shape' as const] : []),
      ],
    });
  },
});
