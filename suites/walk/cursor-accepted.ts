import { evidenceOf } from '../../harness/history/walk.js';
import { defineCheck, fail, inconclusive, pass } from '../../harness/runner/check.js';
import { count, quote } from '../../harness/text.js';
import { basis } from '../basis.js';
import { needPages, needPaging, neverStill } from '../needs.js';

export const cursorAccepted = defineCheck({
  id: 'walk/cursor-accepted',
  requirement: 'The server takes a cursor that it has just issued.',
  verdicts:
    'Fails if the server refuses such a cursor, dies on it or never answers it. Inconclusive if a gateway blocks the request.',
  basis: basis('SHOULD', 'guidelines', 'Servers should provide stable cursors.'),
  impact: 'Listing fails midway, and most clients then discard the pages that they already have.',
  advice:
    'Make the decoder take all that the encoder writes: check length limits, padding, and keys that differ between replicas.',
  async run(list) {
    await needPaging(list);
    const { walk, state } = await needPages(list);
    const { ending, pages } = walk;
    if (ending.kind !== 'broken')
      return pass(`The server took all ${count(pages.length - 1, 'cursor')} that it issued.`);
    if (state === 'restless') return neverStill(list);

    const { cursor, failure } = ending;
    const evidence = {
      expected: `page ${pages.length + 1} for the cursor ${quote(cursor)}`,
      actual: [`the server ${failure.message}`, failure.detail].filter(Boolean).join('\n'),
      exchanges: [...evidenceOf(pages.at(-1)), failure.exchange],
      explainedBy: typeof cursor === 'string' ? [] : ['walk/page-shape'],
    };
    if (failure.kind === 'blocked' || failure.kind === 'unreadable') {
      return inconclusive(`Page ${pages.length + 1} could not be had: the server ${failure.message}.`, evidence);
    }
    const verb = { refused: 'refuses', lost: 'dies on', timeout: 'never answers' }[failure.kind];
    return fail(`The server ${verb} the cursor that it issued on page ${pages.length}.`, evidence);
  },
});
