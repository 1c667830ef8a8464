import { describe, expect, test } from 'vitest';
import { DRY, RENDERERS, report, run } from './samples.js';

const { renderHtml, renderJunit } = RENDERERS;

describe.each(Object.entries(RENDERERS))('%s', (_name, render) => {
  const read = (each) => render(each).replace(/<style>.*<\/style>/s, '');

  test('says of a dry run which tools would be called and why, and passes nothing', () => {
    const text = read(DRY);
    expect(text).toMatch(/list_books.*would be called.*looks paged.*remove_book.*would not be called.*it writes/s);
    expect(text).toContain('1 of 2 tools would be called. The run would make at most 1,300 tool calls.');
    expect(text).toMatch(/Dry run(:|%3A) nothing was checked/);
    expect(text).not.toMatch(/passed|✓/i);
  });

  test("says if nothing bounds the calls, and keeps a server's words text", () => {
    const evil = '::error::\u001b[2J<img src=x>\n::error::boom | ##[group]';
    const dryRun = { tools: [{ tool: evil, isCalled: true, reason: evil }] };
    const text = read(report([run([], { dryRun })], { verdict: 'pass' }));
    expect(text).toContain('Nothing bounds the tool calls');
    expect(text.replaceAll('\n', '')).not.toMatch(/\p{Cc}|##\[|undefined/u);
    expect(text).not.toMatch(render === renderHtml || render === renderJunit ? /<img/ : /^\s*::error::/m);
  });
});
