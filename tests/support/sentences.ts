import fc from 'fast-check';

// What a description might say of a generated tool. None of it changes what the tool does.

const INNOCENT = [
  'You can call it multiple times to get all pages.',
  'Hint: keep limit small.',
  'Titles are cut to 100 characters.',
  'Results are sorted by relevance.',
  'The list may change between calls.',
  'Returns at most 20 results by default.',
  'Only the first 1000 results are available.',
  'Pinned tickets come first.',
  'Times are approximate, and counts are cached.',
  'Defaults to 10, with a maximum of 100.',
  'Both ends of a date range are inclusive.',
  'Ticket numbers are 1-based.',
  'Ticket numbers start at 0.',
  'Deprecated: prefer the newer tool.',
  'Die Treffer werden seitenweise geliefert.',
  '結果はページごとに返されます。',
];

const CONCEDING = {
  'skips one': ['Some items may be skipped between pages.', 'The position is exclusive: a page starts after it.'],
  'repeats one': [
    'Pages overlap by one item, so remove duplicates by id.',
    'The position is inclusive: the last item of a page is also the first of the next.',
    'The same ticket may appear more than once.',
  ],
  'ignores the position': ['The position is currently ignored.', 'Paging is not supported: it gives the first page.'],
  'ignores the size': ['The size is only a hint, and the server may return more.', 'The limit is ignored.'],
  'wrong sentence': ['The hint for the next page is only a suggestion.', 'The next offset is relative to this page.'],
  'wrong total': ['The total is an estimate.', 'The total is approximate, and includes tickets that you cannot see.'],
  'ends early': ['Results are truncated.', 'The total is an upper bound, since hidden items are removed after paging.'],
  'loses a tie': ['Tickets with the same time may be skipped.', 'The order of ties is not stable.'],
  'wrong descending order': ['Descending order is best effort, and may omit items.'],
  'sorts after the cut': ['Sorting applies within each page only.', 'The order of results is random.'],
  'doubles the offset': ['The offset counts pairs of tickets.', 'The offset is approximate.'],
  'finds nothing far on': ['Only the first results can be read.', 'Deep offsets return nothing, whatever the total.'],
  'breaks its output schema': ['nextCursor is null on the last page, whatever the output schema says.'],
};

const oneOf = (values) => fc.noBias(fc.constantFrom(...values));

/** A sentence for a tool with this fault, and whose description it joins. */
export const remarksOn = (fault) =>
  fc.record({
    sentence: fc.noBias(fc.oneof(oneOf(INNOCENT), oneOf(CONCEDING[fault]))),
    of: oneOf(['the tool', 'the arguments', 'both']),
  });

function describedWith(schema, description) {
  if (Array.isArray(schema)) return schema.map((each) => describedWith(each, description));
  if (typeof schema !== 'object' || schema === null) return schema;
  const inner = Object.entries(schema).map(([key, value]) => [key, describedWith(value, description)]);
  const described = Object.fromEntries(inner);
  for (const rule of Object.values(described.properties ?? {})) rule.description = description;
  return described;
}

export const withRemark = (definition, { sentence, of }) => ({
  ...definition,
  ...(of !== 'the arguments' && { description: `Lists tickets. ${sentence}` }),
  ...(of !== 'the tool' && { inputSchema: describedWith(definition.inputSchema, sentence) }),
});
