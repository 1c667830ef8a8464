import { describe, expect, test } from 'vitest';
import { byCursor, call, holds, item, page, refused, taking, textPage } from './support.js';

describe('a caller is stranded', () => {
  const isStranded = (last, wire = {}) => holds({ kind: 'stranded', call: last }, wire);
  const second = (beside) => page({ cursor: 'tok1' }, 'cd', beside);

  test('by a page that says that there is more, with no cursor or with the one that led to it', () => {
    expect(
      [{ has_more: true }, { is_last: false }, { nextCursor: 'tok1' }].map((beside) => isStranded(second(beside))),
    ).toEqual([true, true, true]);
  });

  test('not by a last page, or by a cursor that the reader overlooked', () => {
    const besides = [{}, { has_more: false }, { has_more: true, continuation: 'tok2' }];
    expect(besides.map((beside) => isStranded(second(beside)))).toEqual([false, false, false]);
  });

  test('not where the caller can work out the offset, unless the page is empty', () => {
    const at = (letters) => page({ offset: 2 }, letters, { has_more: true });
    const others = [page({ offset: 0 }, 'ab', { has_more: true })];
    expect([isStranded(at('cd'), { others }), isStranded(at(''), { others })]).toEqual([false, true]);
  });

  test('though some other call has worked, if that did not take the cursor or did not move', () => {
    const first = page({ state: 'open' }, 'ab', { nextCursor: 'tok1', state: 'open' });
    const others = [page({ from: 'elsewhere' }, 'cd'), page({ from: 'tok1' }, 'ab'), page({ state: 'open' }, 'abc')];
    expect(isStranded(first, { definition: taking('state', 'from'), others })).toBe(true);
  });

  test('by a count of pages, unless the page ends as the whole list does', () => {
    const strandsBeside = (all) => isStranded(second({ note: 'Page 2 of 3' }), { others: [page({ limit: 9 }, all)] });
    expect(['abcde', 'abcd'].map(strandsBeside)).toEqual([true, false]);
  });

  test('not by a value for an argument that we never tried', () => {
    const first = textPage({}, '- ant\n- bee\nContinue with since=2025-06-15');
    const strands = (name) => isStranded({ ...first, positionPath: undefined }, { definition: taking(name) });
    expect(['until', 'since'].map(strands)).toEqual([true, false]);
  });

  test('by a cursor that no argument takes', () => {
    const first = page({}, 'ab', { nextCursor: 'tok1' });
    const definition = taking('limit', 'from');
    expect(isStranded(first, { definition })).toBe(true);
    expect(isStranded(first, { definition: taking('page_token') })).toBe(false);
    expect(isStranded(first, { definition, others: [page({ from: 'tok1' }, 'cd')] })).toBe(false);
  });
});

describe('a sentence misdirects', () => {
  const saying = (words, claim, shown = words) => {
    const second = call({ offset: 2, limit: 2 }, `- cat\n- dog\n\n${shown}`, { items: [['cat'], ['dog']] });
    return holds({ kind: 'misdirected', call: second, words, ...claim });
  };

  test('if its offset follows by no way of counting', () => {
    expect([2, 4, 5].map((position) => saying(`Go on with offset=${position}`, { position }))).toEqual([
      true,
      false,
      true,
    ]);
  });

  test('if it names an argument that the tool lacks', () => {
    const naming = (argument) => saying(`Go on with ${argument}=4`, { argument });
    expect(['start_index', 'offset', 'next_offset'].map(naming)).toEqual([true, false, false]);
  });

  test('not if the reply does not say it', () => {
    expect(saying('Go on with offset=9', { position: 9 }, 'That is all')).toBe(false);
  });
});

describe('a position is refused', () => {
  const isRefused = (next, { others = [], hasControl = true } = {}) => {
    const first = () => page({ cursor: undefined, state: 'open' }, 'ab', { nextCursor: 'tok1' });
    return holds(
      { kind: 'refused', walk: [first()], call: next },
      { others: [...others, ...(hasControl ? [first()] : [])] },
    );
  };
  const own = { cursor: 'tok1', state: 'open' };

  test("if it is the tool's own, beside a control that is served", () => {
    expect([isRefused(refused(own)), isRefused(refused(own), { hasControl: false })]).toEqual([true, false]);
  });

  test('not if its size may be what was refused', () => {
    expect(isRefused(refused({ ...own, limit: 96 }))).toBe(false);
  });

  test('not if the tool never gave it', () => {
    expect(isRefused(refused({ ...own, cursor: 'tok9' }))).toBe(false);
  });

  test('not if it works without the other arguments', () => {
    expect(isRefused(refused(own), { others: [page({ cursor: 'tok1' }, 'cd')] })).toBe(false);
  });

  test('not if the reply has items that the reader did not see', () => {
    expect(isRefused({ ...page(own, 'cdefg'), items: [] })).toBe(false);
  });

  test('on a later page too', () => {
    const walk = byCursor('ab cd ef').slice(0, 2);
    expect(holds({ kind: 'refused', walk, call: refused({ cursor: 'tok2' }) }, { others: byCursor('ab') })).toBe(true);
  });

  test('where we worked out the offset, unless that very call was once served', () => {
    const first = () => page({ offset: 0, limit: 2 }, 'ab');
    const claim = { kind: 'refused', walk: [first()], call: refused({ offset: 2, limit: 2 }) };
    expect(holds(claim, { others: [first()] })).toBe(true);
    expect(holds(claim, { others: [first(), page({ offset: 2, limit: 2 }, 'cd')] })).toBe(false);
  });
});

describe('a reply is cut off', () => {
  const isCut = (beside, wire = {}, lacking = 'c') =>
    holds(
      { kind: 'cut', item: item(lacking), call: page({}, 'ab', beside), seenIn: [page({ limit: 9 }, 'abc')] },
      wire,
    );

  test('if it lacks an item, and has nothing for the cursor that the tool takes', () => {
    expect([isCut({}), isCut({}, {}, 'b'), isCut({}, {}, 'x')]).toEqual([true, false, false]);
  });

  test('not if something in it could be a cursor', () => {
    expect([isCut({ next: 'tok1' }), isCut({ weiter: 'Zm9vYmFyMTIz' })]).toEqual([false, false]);
  });

  test('not if the tool takes no position, or one has worked', () => {
    expect(isCut({}, { definition: taking('limit') })).toBe(false);
    expect(isCut({}, { others: [page({ cursor: undefined }, 'a'), page({ cursor: 'a' }, 'b')] })).toBe(false);
  });
});
