import { defineCheck, fail, inconclusive, pass, skip } from '../../harness/runner/check.js';
import { basis } from '../basis.js';

export const firstPage = defineCheck({
  id: 'walk/first-page',
  only: 'methods',
  requirement: 'A request without a cursor gets the first page: with no params, with {}, or with only _meta.',
  verdicts: 'Fails if one of the forms is refused. In 2026-07-28 there is only one form.',
  basis: basis('schema', 'schema', 'The cursor is optional, and before 2026-07-28 so is params.'),
  impact: 'Clients differ in the form that they send, so some of them cannot list at all.',
  advice: 'Read the cursor as params?.cursor, and allow _meta beside it.',
  async run(list) {
    const { openings } = list;
    // A crash here would be charged to the walks of other lists.
    await list.history();
    const answers = await Promise.all(openings.map((opening) => opening.fetch()));
    const suspects = openings.filter((_, n) => answers[n]?.kind !== 'page');

    for (const { form, fetch } of suspects) {
      await list.alone();
      const answer = await fetch();
      if (answer.kind === 'page') continue;
      const evidence = {
        expected: 'the first page',
        actual: `the server ${answer.message}`,
        exchanges: [answer.exchange],
      };
      const { walk } = await list.history();
      const otherFormsWork = walk.pages.length > 0 && suspects.length < openings.length;
      if (answer.kind !== 'refused' && !otherFormsWork)
        return inconclusive(`The first page could not be had: the server ${answer.message}.`, evidence);
      return fail(
        walk.pages.length > 0 ? `A first request with ${form} fails.` : 'Every request for the first page fails.',
        evidence,
      );
    }
    return openings.length > 1
      ? pass('All three forms get the first page.')
      : skip('In this revision a first request has only one form.');
  },
});
