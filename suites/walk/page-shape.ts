import { quote } from '../../harness/common/text.js';
import { badHintOn } from '../../harness/history/cache-hints.js';
import type { Page } from '../../harness/history/operations.js';
import { breaksRule, type Flaw } from '../../harness/paging/paged-list.js';
import {
  defineCheck,
  type Evidence,
  fail,
  inconclusive,
  type Outcome,
  pass,
  skip,
  warn,
} from '../../harness/runner/check.js';
import { MODERN } from '../../harness/wire/revisions.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { showPage } from '../exhibits.js';
import { extentOf, needPages } from '../needs.js';

const ADVICE: Record<Flaw['kind'], string> = {
  'no-array': 'Always send the array, and send [] for no items. In Go, a nil slice becomes null.',
  'no-identity': 'Give every item its identity, as a string.',
  'null-cursor': 'Leave the key nextCursor out on the last page. Do not send null.',
  'cursor-type': 'Send the cursor as a string, even if it holds a number.',
  'misplaced-cursor': 'Spell the key nextCursor, and put it beside the items, at the top of the result.',
  'output-schema':
    'Send structuredContent that fits the schema on every page. For the last or an empty one, leave the field out, or let the schema allow null.',
  format: 'Send the value in that format, or take the format out of the schema. A date-time needs its time zone.',
  'broken-schema': 'Write the outputSchema in JSON Schema 2020-12, and put all that it refers to under its own $defs.',
  unvalidated: 'Look for a pattern with one repetition inside another, such as (a+)*. It can hang clients too.',
};

const OUTPUT_SCHEMA = basis(
  'MUST',
  'tools',
  'A tool that has an output schema must give structured results that conform to it.',
);

const SDK_CLIENTS = basis('own', 'tools', 'Clients should validate structured results, and the SDK clients do.');

export const pageShape = defineCheck({
  id: 'walk/page-shape',
  requirement:
    'A page has an array of identified items, and its cursor is a string under nextCursor. A page of a tool fits its outputSchema.',
  verdicts:
    'Fails on a missing item array, an item without its identity, a nextCursor that is null or not a string, or a cursor under a key such as next_cursor. On a tool, fails if structuredContent is missing or breaks the outputSchema, and is inconclusive if validating it runs out of time. Warns where SDK clients throw too: on an outputSchema that cannot be compiled, a value that breaks its format, or a 2026-07-28 result without resultType.',
  basis: basis(
    'schema',
    'schema',
    'PaginatedResult has an optional string nextCursor, and each list result a required array.',
  ),
  impact: 'Clients that validate results throw, and get none of the list.',
  advice: 'Spell the key nextCursor, give it a string, and leave it out on the last page. Send [] for no items.',
  needs: [survey],
  judge(history) {
    const { walk, walks } = needPages(history);
    const pages = [walk, ...walks].flatMap((each) => each.pages);
    // Doubt goes before a warning, which alone would let the run pass.
    return (
      atFirst(pages, breaksRule, breach) ??
      atFirst(pages, ({ kind }) => kind === 'unvalidated', unvalidated) ??
      atFirst(pages, ({ kind }) => kind === 'broken-schema', brokenSchema) ??
      atFirst(pages, ({ kind }) => kind === 'format', breachedFormat) ??
      (history.terms.revision === MODERN ? withoutResultType(pages) : undefined) ??
      (history.list.tool?.hasOutputSchema === false
        ? skip('The tool has no outputSchema.')
        : pass(`All is in place on ${extentOf(walk)}.`))
    );
  },
});

type Verdict = (page: Page, flaw: Flaw) => Outcome;

function atFirst(pages: Page[], matches: (flaw: Flaw) => boolean, verdict: Verdict): Outcome | undefined {
  const page = pages.find(({ flaws }) => flaws.some(matches));
  const flaw = page?.flaws.find(matches);
  return page && flaw && verdict(page, flaw);
}

const evidenceOf = (page: Page, { kind, expected, actual, focus }: Flaw): Evidence => ({
  expected,
  actual,
  advice: ADVICE[kind],
  proof: [showPage(page, focus)],
});

const breach: Verdict = (page, flaw) =>
  fail(`On page ${page.number}, ${flaw.actual}.`, {
    ...evidenceOf(page, flaw),
    charges: () => [{ kind: 'broken', call: page.request }],
    impact:
      flaw.kind === 'misplaced-cursor'
        ? 'Clients do not see the cursor, so they stop at that page without a word.'
        : undefined,
    ...(flaw.kind === 'output-schema' && { basis: OUTPUT_SCHEMA }),
  });

/** It names no page, since all that come after a slow one stay unvalidated too. */
const unvalidated: Verdict = (_page, { actual }) =>
  inconclusive(`Not every page could be checked against the outputSchema: ${actual}.`, { advice: ADVICE.unvalidated });

const brokenSchema: Verdict = (page, flaw) =>
  warn(`SDK clients cannot compile the outputSchema, since ${flaw.actual}.`, {
    ...evidenceOf(page, flaw),
    impact: 'The TypeScript SDK 2 client refuses to call the tool, and version 1 may throw on tools/list itself.',
    basis: SDK_CLIENTS,
  });

const breachedFormat: Verdict = (page, flaw) =>
  warn(`On page ${page.number}, ${flaw.actual}.`, {
    ...evidenceOf(page, flaw),
    impact: 'JSON Schema only notes a format, but the TypeScript SDK clients enforce it, and throw on that page.',
    basis: SDK_CLIENTS,
  });

function withoutResultType(pages: Page[]): Outcome | undefined {
  const page = pages.find(({ facts }) => facts.resultType !== 'complete');
  if (!page) return undefined;
  const { resultType } = page.facts;
  return warn(`Page ${page.number} has ${resultType === undefined ? 'no' : 'a bad'} resultType.`, {
    expected: 'resultType: "complete"',
    actual: quote(resultType),
    impact: 'The TypeScript SDK 2 client throws on such a result.',
    advice: `In ${MODERN}, put resultType: "complete" on every result.`,
    basis: basis('schema', 'schema', `In ${MODERN}, every result has a resultType.`),
    proof: [showPage(page, 'resultType')],
    explainedBy: pages.find(badHintOn) === page ? ['cache/hints'] : [],
  });
}
