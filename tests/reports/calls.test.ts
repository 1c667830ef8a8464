import { describe, expect, test } from 'vitest';
import { called, item, LOST_TIE, RENDERERS, reportOf, textOf } from './samples.js';

const { renderTerminal, renderHtml, renderMarkdown, renderJunit, renderAnnotations } = RENDERERS;

describe.each(Object.entries(RENDERERS))('%s', (_name, render) => {
  const read = (report) => (render === renderHtml || render === renderJunit ? textOf(render(report)) : render(report));

  test('shows the arguments, the items and the way on of each call, in that order', () => {
    expect(read(LOST_TIE)).toMatch(
      /page 1.*list_orders.*branch_id: "br-2".*… \d more.*2010.*placed: 2026-01-05.*next cursor.*size 11.*2011.*lost.*page 2.*no such cursor/s,
    );
  });

  test('says "at least" of a lower bound, how the tool pages, and how to accept the finding', () => {
    expect(read(LOST_TIE)).toMatch(/at least 12 lost.*cursor=cursor.*known failures: walk\/no-gaps tool:list_orders/s);
    expect(read(LOST_TIE)).not.toMatch(/(?<!at least |\d)(1|11|12) lost/);
    expect(read(reportOf({ acceptWith: 'a/b', known: true }))).not.toContain('a/b');
  });

  test("keeps a server's words text", () => {
    const evil = '::error::\u001b[2J<img src=x>\n::error::boom ``` ##[group]';
    const row = { name: evil, mark: evil, fields: [{ name: evil, value: evil, isMarked: true }] };
    const call = { tool: evil, args: { [evil]: evil }, rows: [row], text: evil, wayOn: evil };
    const text = render(reportOf({ acceptWith: evil, exchanges: [called(evil, call)] }));
    expect(text.replaceAll('\n', '')).not.toMatch(/\p{Cc}|##\[|undefined/u);
    expect(text).not.toMatch(render === renderHtml || render === renderJunit ? /<img/ : /^\s*::error::/m);
  });
});

describe('the terminal', () => {
  test('shows only marked rows and their neighbours, and counts the others', () => {
    expect(renderTerminal(LOST_TIE)).toContain(
      [
        '  Proof      1. page 1: list_orders {branch_id: "br-2", limit: 10}',
        '                … 8 more',
        '                - 2009  customer: Ada, placed: 2026-01-04',
        '                - 2010  customer: Ada, [placed: 2026-01-05]',
        '                → next cursor "MjAyNi0wMS0wNQ"; total 170',
        '             2. the same, at size 11: list_orders {branch_id: "br-2", limit: 11}',
        '                … 9 more',
        '                - 2010  customer: Ada, placed: 2026-01-05',
        '                - 2011  customer: Ada, [placed: 2026-01-05]  ← lost',
      ].join('\n'),
    );
    expect(renderTerminal(LOST_TIE)).not.toMatch(/jsonrpc|Wire log/);
  });

  test('shows every row and the raw exchange under --verbose', () => {
    expect(renderTerminal(LOST_TIE, { verbose: true })).toMatch(/- 2001 .*\n +… 7 more[\s\S]*Wire log[\s\S]*jsonrpc/);
  });

  test('keeps the call and the row with a mark, out of very many', () => {
    const rows = Array.from({ length: 50 }, (_, n) =>
      item(`n${n}`, 'today', n === 40 ? { mark: 'repeated' } : {}, true),
    );
    const exchanges = Array.from({ length: 9 }, (_, n) =>
      called(`page ${n + 1}`, { rows: n === 8 ? rows : [{ omitted: 50 }] }),
    );
    const text = renderTerminal(reportOf({ exchanges }));
    expect(text).toMatch(/… 50 items.*9\. page 9.*n40 .*← repeated.*… 8 more.*… and 4 more calls/s);
    expect(text.split('\n').length).toBeLessThan(35);
  });

  test('only names the calls of a warning', () => {
    const text = renderTerminal(reportOf({ status: 'warn', exchanges: [called('page 1', {})] }));
    expect(text).toContain('Wire log   page 1 (shown by');
    expect(text).not.toContain('Proof');
  });
});

test('the page puts the calls first, marks what tells, and folds the raw exchange', () => {
  const card = /<article class="card finding[\s\S]*?<\/article>/.exec(renderHtml(LOST_TIE))[0];
  expect(card).toMatch(/class="witness".*class="calls".*class="walks".*<dl>.*<details class="wire"><summary>/s);
  expect(card).toMatch(/<li class="marked">.*2011.*<strong>lost<\/strong>.*<mark><small>placed:/);
});

test('Markdown folds the raw exchange below the calls, and annotations leave it out', () => {
  expect(renderMarkdown(LOST_TIE)).toMatch(/← lost.*<details><summary>Wire log.*jsonrpc/s);
  expect(renderAnnotations(LOST_TIE)).not.toContain('jsonrpc');
});
