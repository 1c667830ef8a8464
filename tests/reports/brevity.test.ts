import { describe, expect, test } from 'vitest';
import { statistics } from '../../reports/verdict.js';
import { EXPLORED, GREEN, LOST_TIE, list, RENDERERS, report, result, run, textOf } from './samples.js';

const { renderTerminal, renderHtml, renderMarkdown, renderJunit } = RENDERERS;
const [green] = GREEN.runs;

describe('a green run of six tools and four lists', () => {
  const text = renderTerminal(GREEN);

  test('fits in 24 lines', () => {
    expect(text.trimEnd().split('\n').length).toBeLessThanOrEqual(24);
    expect(text).toContain('✓ Passed: 1 warning; 6 of 6 paging tools checked');
  });

  test('gives one line to a minor warning on all of its tools, unless that fails the run', () => {
    expect(text).toMatch(/\n\nWARN forged\/rejected on .* more: An offset of -1 is served.\n\n/);
    expect(renderTerminal({ ...GREEN, strict: true, verdict: 'fail' })).toMatch(/WARN forged.*\n {2}An offset/);
    expect(renderHtml(GREEN)).toMatch(/<details class="minor"><summary>.*forged\/rejected.*<\/summary><article/);
  });

  test('leaves the inferred paging and the commonest blind spots to --verbose and the page', () => {
    expect(text).toMatch(/data was small.*: list_lines\n(.*\n){2} +- 2 more kinds of fault/);
    expect(text).not.toContain('inferred');
    for (const whole of [renderTerminal(GREEN, { verbose: true }), textOf(renderHtml(GREEN))]) {
      expect(whole).toContain('as inferred: cursor=cursor');
      expect(whole).toContain('give --arg TOOL.NAME=VALUE: browse_books (since)');
    }
  });

  test('counts every call', () => {
    expect(statistics(GREEN)).toContain('533 requests, including 373 tool calls');
    expect(statistics(EXPLORED)).toContain('· 40 requests ·');
  });
});

describe('tools that do not page', () => {
  test('share a line, and a table in the page', () => {
    for (const render of [renderTerminal, renderMarkdown]) {
      expect(render(GREEN)).toContain('3 tools do not page: get_hours, list_branches, list_genres');
      expect(render(GREEN)).not.toContain('tool get_hours');
    }
    expect(textOf(renderHtml(GREEN))).toContain('ToolItemsCharactersget_hours–1,200list_branches41,201');
    expect(renderHtml(GREEN).match(/get_hours/g)).toHaveLength(1);
  });

  test('have a line of their own with a finding', () => {
    const cut = [result({ id: 'tool/cut', status: 'warn' })];
    const lists = green.lists.map((each) => (each.tool === 'list_genres' ? { ...each, checks: cut } : each));
    const warned = { ...GREEN, runs: [{ ...green, lists }] };
    expect(renderTerminal(warned)).toMatch(
      /! tool list_genres +does not page; 8 items, 1,202 characters.*\n.*2 tools do not page: get_hours, list_branches\n/,
    );
    expect(renderHtml(warned)).toContain('<a href="#list-1-13-tool-cut"><code>list_genres');
  });
});

describe('"Not ruled out"', () => {
  const narrowed = { ...EXPLORED, runs: [{ ...EXPLORED.runs[0], leftOutLists: ['tools/list', 'prompts/list'] }] };

  test.each([renderTerminal, renderMarkdown, (each) => textOf(renderHtml(each))])(
    'names what was left out',
    (render) => {
      expect(render(narrowed)).toMatch(/Not ruled out.*list_users.*list_files.*left out: tools\/list, prompts\/list/s);
    },
  );

  test('names an unchecked tool once', () => {
    const starved = list([result({ status: 'skip', uncovered: 'The calls ran out.' })], { tool: 'list_files' });
    const more = {
      lists: [starved],
      pagedTools: [{ name: 'list_files', command: '' }],
      allToolsCommand: 'x --explore',
    };
    const text = renderTerminal({ ...EXPLORED, runs: [{ ...EXPLORED.runs[0], ...more }] });
    expect(/Not ruled out.*x --explore/s.exec(text)[0].match(/(?<!Why )list_files/g)).toHaveLength(1);
  });
});

test('a failing row of the coverage comes first, and leads to its finding', () => {
  const page = renderHtml(LOST_TIE);
  const [, anchor, name] = /<table class="plain tools">.*?<tbody><tr><td><code><a href="#([^"]+)">(\w+)/.exec(page);
  expect(name).toBe('list_orders');
  expect(page).toContain(`<article class="card finding fail" id="${anchor}">`);
});

test.each(Object.entries(RENDERERS))('%s never says "Passed" beside a stale known failure', (_name, render) => {
  const runs = [green, { ...green, server: 'other' }];
  const text = render(report(runs, { staleKnownFailures: ['known.txt:1: "a/b" now passes.'] }));
  expect(text).toContain('now passes');
  expect(text).not.toContain('Passed');
});

test.each(Object.entries(RENDERERS))('%s calls a template a template', (_name, render) => {
  const template = 'orders://{shop}{?cursor}';
  const unchecked = { tool: 'bills://all{?page}', status: 'one-page', reason: 'Why.', tried: [], untried: [] };
  const lists = [list([result()], { method: 'resources/read', tool: template, template })];
  const text = render(report([run(lists, { coverage: [unchecked] })]));
  expect(text).toMatch(/template orders(:|%3A)\/\/\{shop\}/);
  expect(text).not.toMatch(/tool (orders|bills)/);
  if (render === renderJunit) expect(text).toContain('template bills');
});
