import { count, quote } from '../../harness/common/text.js';
import { isServed } from '../../harness/history/operations.js';
import { droppedIn } from '../../harness/history/scenes.js';
import { serveOnePage, servePlain, serveShapes } from '../../harness/hosting/workloads/servings.js';
import { defineCheck, fail, pass, skip } from '../../harness/runner/check.js';
import { basis } from '../basis.js';
import { show } from '../exhibits.js';
import { CORRECT_LOOP, needFollower, pictureOfScene } from './halts.js';

export const keeps = defineCheck({
  id: 'client/keeps',
  role: 'client',
  requirement: 'A client keeps the items of every page that it fetches.',
  verdicts:
    'Fails if, on a short list, its output lacks items that it names when they come in one page. Skipped if it names none.',
  basis: basis('own', 'model', 'Paging divides a result set; it does not change it.'),
  impact: 'The client fetches the whole list, and its users still miss part of it.',
  advice:
    'Add the items of each page to those that you have. Do not replace them, and do not return only the first or the last page.',
  needs: [servePlain, serveOnePage, serveShapes],
  judge(history) {
    needFollower(history);
    if (history.terms.hasOneScene) return skip('With --wait, we cannot see what the client keeps.');
    const control = history.scenes.findLast(({ script }) => script.pages.length === 1);
    if (!control?.named?.size)
      return skip('The client names no item in its output, so we cannot see what it keeps.', {
        uncovered:
          'Items that the client fetches and then drops. To find them, have it print the names that it ends up with.',
      });
    const dropping = history.scenes.filter((scene) => droppedIn(history, scene).length > 0);
    const witness = dropping.find(
      (scene) => scene.isPatient && dropping.some((other) => other !== scene && other.script === scene.script),
    );
    if (!witness)
      return pass(
        `The client names the same ${count(control.named.size, 'item')} whether they come in one page or in several.`,
      );

    const served = witness.requests
      .filter(isServed)
      .filter((request, n, all) => all.findIndex(({ cursor }) => cursor === request.cursor) === n);
    const tokens = served.flatMap(({ answer }) => answer.ids);
    const dropped = droppedIn(history, witness).map((number) => tokens[number] as string);
    const pageWith = (token: string): number => served.findIndex(({ answer }) => answer.ids.includes(token)) + 1;
    const [first] = dropped as [string];
    return fail(`The client fetches ${quote(first)} on page ${pageWith(first)}, and its output lacks it.`, {
      expected: `the ${count(control.named.size, 'item')} that it names when they come in one page`,
      actual: `it lacks ${count(dropped.length, 'item')}, from ${[...new Set(dropped.map((token) => `page ${pageWith(token)}`))].join(' and ')}`,
      steps: [`Serve a list ${witness.script.name}.`],
      example: CORRECT_LOOP,
      walk: pictureOfScene(witness, { gaps: dropped.map((token) => ({ page: pageWith(token), side: 'inside' })) }),
      proof: served.map((request, n) => show(`page ${n + 1}`, request, first)),
    });
  },
});
