import { smallest } from '../../harness/common/collections.js';
import { count, digits } from '../../harness/common/text.js';
import type { ServedRequest } from '../../harness/history/operations.js';
import { isServed } from '../../harness/history/operations.js';
import { defineCheck, pass, skip, warn } from '../../harness/runner/check.js';
import { defaultSize } from '../../harness/workloads/default-size.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { show } from '../exhibits.js';
import { needPages } from '../needs.js';
import { hostsShowing, needHost } from './hosts.js';

const MOST_CHARACTERS = 40_000;

export const fits = defineCheck({
  id: 'host/fits',
  on: ['tool'],
  requirement: `A reply to a call with no size has at most ${digits(MOST_CHARACTERS)} characters in each form that a host shows.`,
  verdicts: 'Warns if its text, or the JSON of its structuredContent, is longer.',
  basis: basis('own', 'tools', 'The specification sets no limit. Hosts do.'),
  impact:
    'Hosts cut such a result or move it to a file, so the model gets only part of it. A cursor at its end then skips what was cut.',
  advice:
    'Give a smaller page by default, with a way on. Or list summaries, and let a second call fetch one item whole.',
  needs: [survey, defaultSize],
  judge(history) {
    needPages(history);
    needHost(history);
    const sizeOf = ({ answer }: ServedRequest): number =>
      Math.max(answer.facts.shown?.content ?? 0, answer.facts.shown?.structuredContent ?? 0);
    const request = smallest(
      history.requests.filter(isServed).filter(({ answer }) => answer.facts.shown),
      (each) => -sizeOf(each),
    );
    const shown = request?.answer.facts.shown;
    if (!request || !shown) return skip('The tool requires a size, so it has no default reply.');
    const characters = count(sizeOf(request), 'character');
    if (sizeOf(request) <= MOST_CHARACTERS) return pass(`The largest default reply has ${characters}.`);
    const hurt = (['structuredContent', 'content'] as const).flatMap((form) =>
      hostsShowing(form, shown.structuredContent !== undefined).filter(({ most }) => (shown[form] ?? 0) > most),
    );
    return warn(`A default reply has ${characters}.`, {
      expected: `at most ${count(MOST_CHARACTERS, 'character')}`,
      actual: `${characters}: ${hurt.map(({ name, beyond }) => `${name} ${beyond}`).join(', ')}`,
      proof: [show('the call with no size', request)],
      explainedBy: ['walk/page-bytes'],
    });
  },
});
