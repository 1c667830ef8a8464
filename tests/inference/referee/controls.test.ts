import { describe, expect, test } from 'vitest';
import { integer, times } from '../support.js';
import { byCursor, byOffset, CURSOR, decided, lines, OFFSET, said, slice } from './support.js';

describe('an identity is tried on later pages', () => {
  /** The field has so many values, and then they come again. */
  const passages = (field, length, distinct = length) =>
    times(length, (n) => ({ [field]: `doc-${n % distinct}`, title: `Passage ${n}` }));

  test.each([
    ['and stays if it is unique there', passages('uri', 70), {}, ['uri'], ['at-50']],
    ['and goes if it is not', passages('uri', 70, 60), {}, undefined, ['at-50']],
    ['up to the fifth', passages('uri', 400, 250), {}, ['uri'], ['at-50', 'at-100', 'at-150', 'at-200']],
    ['also if its name only ends in "id"', passages('oid', 70, 60), {}, undefined, ['at-50']],
    ['unless the first page is the whole list', passages('number', 23), {}, ['number'], []],
    ['unless its name is sure', passages('uuid', 70, 60), {}, ['uuid'], []],
    ['unless the user gave it', passages('uri', 70, 60), { paging: { id: 'uri' } }, ['uri'], []],
    ['unless there is none', passages('body', 70), {}, undefined, []],
  ])('%s', async (_name, all, options, path, cursors) => {
    const { model, calls } = await decided(CURSOR, byCursor(all), options);
    expect([model.identity.path, calls.flatMap((args) => args.cursor ?? [])]).toEqual([path, ['at-3', ...cursors]]);
  });

  test('by an offset too', async () => {
    expect((await decided(OFFSET, byOffset(passages('uri', 70, 60)))).model.identity).toEqual({
      omitted: [],
      namedBy: [['title']],
    });
  });

  test.each([
    ['is refused', undefined],
    ['is a complaint', 'Invalid cursor'],
  ])('and stays if the next page %s', async (_name, answer) => {
    const call = (args) => (args.cursor ? answer : byCursor(passages('uri', 70, 60))(args));
    expect((await decided(CURSOR, call)).model.identity.path).toEqual(['uri']);
  });
});

describe('an item of a text must be whole on every page', () => {
  const DOUBT = 'nothing shows where one item of its text ends';
  const READ = '; text, in ';
  /** Bullets with two lines beneath each. `first(args)` gives those of the first bullet of a page, if they differ. */
  const bullets = (first) => (args) =>
    lines(
      slice(args.offset, args.limit).flatMap(({ title }, n) => [
        `- ${title}`,
        ...((n === 0 && first(args)) || ['  red', '  round']),
      ]),
    );
  const atSize = (size, details) => bullets((args) => args.limit === size && details);
  const matches = ({ offset = 0 }) =>
    lines(
      times(23, (n) => n)
        .slice(offset, offset + 16)
        .flatMap((n) => [(n === offset || n % 4 === 0) && `\nsrc/file${n >> 2}.ts`, `${n + 1}:Row ${n + 1}`]),
    );

  test.each([
    ['and is, if it has the same lines', OFFSET, bullets(() => undefined), READ],
    ['or is compared without the lines that were seen to move', OFFSET, atSize(3, ['  red']), 'less body'],
    ['and is not, if the least page lacks a line', OFFSET, atSize(1, ['  red']), DOUBT],
    ['and is, if it has other lines', OFFSET, atSize(1, ['  blue', '  round']), READ],
    ['and is, if its lines only change places', OFFSET, atSize(1, ['  round', '  red']), READ],
    ['and is, if the least page is refused', OFFSET, (args) => (args.limit === 1 ? undefined : atSize(0)(args)), READ],
    [
      'and is not, if an offset counts the lines within it',
      { offset: { ...integer, description: 'The number of matches to skip' } },
      matches,
      DOUBT,
    ],
  ])('%s', async (_name, properties, call, expected) => {
    expect(await said(properties, call)).toContain(expected);
  });
});

test('a size that is described as that of each part is the size all the same', async () => {
  const twice = (args) => byOffset()({ ...args, limit: 2 * (args.limit ?? 5) });
  expect(await said({ ...OFFSET, limit: { ...OFFSET.limit, description: 'Hits per type' } }, twice)).toContain(
    'size=limit',
  );
});
