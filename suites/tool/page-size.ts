import { generate, shrink } from '../../harness/generate.js';
import { evidenceOf, isFinished, type Page, pageAt, sameWalk, type Walk } from '../../harness/history/walk.js';
import { type Sizes, sizeSequences } from '../../harness/paging/tools/size-sequences.js';
import { defineCheck, fail, type Outcome, pass, skip } from '../../harness/runner/check.js';
import type { Subject } from '../../harness/runner/subject.js';
import { count, quote } from '../../harness/text.js';
import { basis } from '../basis.js';
import { needPages, neverStill } from '../needs.js';

/** Each sequence is followed at least this far. A wrong stride shows at the first boundary. */
const PAGES_A_CASE = 3;
const REFERENCE_PAGES = 4;

export const pageSize = defineCheck({
  id: 'tool/page-size',
  only: 'tools',
  requirement:
    'No page exceeds the size asked for, and any sequence of sizes gives the same items as the largest size.',
  verdicts:
    'Fails on either. A page may be shorter than asked, and with page numbers the size stays the same within a walk.',
  basis: basis('own', 'tools', 'The specification leaves paging within a tool to the tool.'),
  impact: 'A model that picks another page size loses or repeats results, or floods its context.',
  advice: 'Skip to the position first, then apply the limit, and advance by the number of items that you sent.',
  async run(list) {
    const { sizes, style } = list.tool ?? {};
    if (!sizes) return skip('The tool takes no page size.');
    const { state, walk } = await needPages(list);
    if (state === 'restless') return neverStill(list);
    const walkLargest = (): Promise<Walk> =>
      list.walk({ size: () => sizes.largest, maxPages: REFERENCE_PAGES, sampled: true });
    const reference = await walkLargest();
    const { largest } = sizes;
    const { arbitrary, examples } = sizeSequences(sizes, style === 'page', reference);
    const cases = [...examples, ...generate(arbitrary, list.settings)];

    const comparable = state === 'steady' && style !== 'none' && isFinished(reference);
    const show = (sequence: Sizes): Promise<Outcome | undefined> =>
      trySizes(list, sequence, comparable ? reference : undefined, largest);
    for (const value of cases) {
      if (!(await show(value))) continue;
      await list.alone();
      const fault = await show(value);
      if (!fault) continue;
      const smallestCase = await shrink<Sizes, Outcome>(arbitrary, { value, fault }, show);
      return !comparable || sameWalk(reference, await walkLargest()) ? smallestCase.fault : neverStill(list);
    }
    const whole = comparable && isFinished(walk) ? differs(walk, reference, 'the usual size', largest) : undefined;
    if (whole)
      return sameWalk(walk, await list.walk({ like: walk })) && sameWalk(reference, await walkLargest())
        ? whole
        : neverStill(list);
    const compared = comparable ? `, and agreed with size ${largest} as far as they were followed` : '';
    return pass(`${count(cases.length, 'sequence')} of sizes were respected${compared}.`);
  },
});

async function trySizes(
  list: Subject,
  sequence: Sizes,
  reference: Walk | undefined,
  largest: number,
): Promise<Outcome | undefined> {
  const sizeOf = ({ number }: Pick<Page, 'number'>): number | null => sequence[(number - 1) % sequence.length] ?? null;
  let number = 0;
  const walk = await list.walk({
    size: () => sizeOf({ number: ++number }),
    maxPages: Math.max(PAGES_A_CASE, sequence.length + 1),
    maxStall: PAGES_A_CASE,
    sampled: true,
  });
  for (const page of walk.pages) {
    const size = sizeOf(page);
    if (size === null || page.count <= size) continue;
    return fail(`Asked for ${count(size, 'item')}, page ${page.number} has ${page.count}.`, {
      expected: `at most ${count(size, 'item')}`,
      actual: count(page.count, 'item'),
      exchanges: evidenceOf(page),
    });
  }
  // A tool may tie its cursor to one size and refuse any other, which loses nothing silently.
  const sizes = sequence.length === 1 ? `size ${sequence[0] ?? 'left out'}` : `the sizes ${sequence.join(', ')}`;
  return reference && differs(walk, reference, sizes, largest);
}

function differs(walk: Walk, reference: Walk, sizes: string, largest: number): Outcome | undefined {
  const [short, long] = walk.items.length < reference.items.length ? [walk, reference] : [reference, walk];
  const endsEarly = short.ending.kind === 'end' && short.items.length < long.items.length;
  const mismatch = walk.items.firstDifference(reference.items);
  const index = mismatch === -1 && endsEarly ? short.items.length : mismatch;
  if (index === -1) return undefined;
  const show = ({ items }: Walk): string => (index < items.length ? quote(items.at(index)) : 'the end of the result');
  const page = pageAt(walk, index);
  return fail(`With ${sizes}, item ${index + 1} is not the one that size ${largest} gives.`, {
    expected: show(reference),
    actual: show(walk),
    exchanges: evidenceOf(walk.pages[page.number - 2], page, pageAt(reference, index)),
    explainedBy: ['walk/terminates', 'walk/no-duplicates'],
  });
}
