import { count } from '../../harness/common/text.js';
import type { Halt } from '../../harness/history/scenes.js';
import { serveLong, servePlain, serveShapes } from '../../harness/hosting/workloads/servings.js';
import { defineCheck, fail, inconclusive, pass, skip } from '../../harness/runner/check.js';
import { basis } from '../basis.js';
import { evidenceOfHalt, haltAt, pagesPassed } from './halts.js';

export const follows = defineCheck({
  id: 'client/follows',
  role: 'client',
  requirement: 'A client asks for the next page for as long as there is a cursor.',
  verdicts:
    'Fails if it stops after page 1, after an empty page, or after a short page. The other client checks are skipped for a client that does not get through a plain list.',
  basis: basis(
    'SHOULD',
    'guidelines',
    'Clients should support paginated flows, take only a missing nextCursor for the end, and must not assume a page size.',
  ),
  impact: 'The rest of the list is lost without a word, so users miss tools that the server has.',
  advice: 'Loop until nextCursor is absent. The number of items on a page says nothing about the end.',
  needs: [servePlain, serveShapes, serveLong],
  judge(history) {
    if (history.scenes.length === 0) return skip('The client did not ask for this list.');
    const halt = haltAt(history, 'shape');
    if (halt)
      return fail(`The client stops after ${describePage(halt)}, though it has a cursor.`, evidenceOfHalt(halt));
    const { passed, isAll } = pagesPassed(history, 'shape');
    if (passed === 0)
      return inconclusive('The client did not go on from any page, and not in the same way twice.', {
        explainedBy: ['client/opaque'],
      });
    const uneven = isAll && passed > 2 ? ', empty and short ones among them' : '';
    return pass(`The client went on from ${count(passed, 'page')}${uneven}.`);
  },
});

function describePage({ scene, page }: Halt): string {
  const sizes = scene.script.pages.slice(0, page).map(({ size }) => size);
  const size = sizes.at(-1) as number;
  if (size === 0) return `page ${page}, which is empty`;
  return size < Math.max(...sizes) ? `page ${page}, which is shorter than an earlier one` : `page ${page}`;
}
