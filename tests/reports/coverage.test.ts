import { describe, expect, test } from 'vitest';
import { headline } from '../../reports/verdict.js';
import { EXPLORED, MANY_TOOLS, RENDERERS, report, run, textOf } from './samples.js';

const { renderTerminal, renderHtml, renderMarkdown, renderJunit } = RENDERERS;
const [{ coverage }] = EXPLORED.runs;

describe('the verdict', () => {
  test('says how many paging tools were checked, and does not count the skipped', () => {
    expect(headline(EXPLORED)).toBe('Passed: 1 of 3 paging tools checked');
    expect(headline(MANY_TOOLS)).toBe('Failed: 1 failure; 150 of 400 paging tools checked');
    expect(headline(report([run([], { coverage: [] })], { verdict: 'pass' }))).toBe('Passed: no tool looks paged');
  });

  test('says how many tools have to be mended, where they share a failure', () => {
    const [{ lists }] = MANY_TOOLS.runs;
    const faulty = lists.find(({ checks }) => checks.some(({ status }) => status === 'fail'));
    const shared = report([run(['a', 'b', 'c'].map((tool) => ({ ...faulty, tool })))]);
    expect(headline(shared)).toBe('Failed: 1 failure in 3 tools');
  });

  test('is not green while a tool is unchecked', () => {
    const whole = report([run([], { coverage: coverage.filter(({ status }) => status === 'checked') })], {
      verdict: 'pass',
    });
    expect([EXPLORED, whole].map((each) => /<header class="card (\w+)/.exec(renderHtml(each))[1])).toEqual([
      'warn',
      'pass',
    ]);
  });

  test('counts a tool once for each server, whatever its eras', () => {
    const starved = coverage.map((row) => ({ ...row, status: 'out-of-calls' })).slice(0, 3);
    const eras = [run([], { coverage: starved }), ...EXPLORED.runs];
    expect(headline(report(eras))).toContain('1 of 3');
    expect(headline(report([...eras, run([], { server: 'other', coverage })]))).toContain('2 of 6');
  });
});

test('the terminal gives the reason for each unchecked tool, and the arguments that were not tried', () => {
  const text = renderTerminal(EXPLORED);
  expect(text).toContain('list_users (not allowed): It is not marked. Add --assume-read-only list_users.');
  expect(text).toMatch(/list_files \(only one page\).*not tried.*list.issues \(since\)/s);
  expect(text).not.toContain('list_bills');
});

test('the page opens on the tools, with the unchecked first', () => {
  expect(textOf(renderHtml(EXPLORED))).toMatch(
    /Tools that look paged.*list_usersnot allowed.*list.issueschecked.*Tried: project, stateNot tried: since.*Checks/,
  );
});

test('Markdown has the table', () => {
  expect(renderMarkdown(EXPLORED)).toContain(
    '| `list.issues` | checked | `Why list.issues.` | `project, state` | `since` |',
  );
});

test('JUnit has a skipped case for each unchecked tool, and one dot in each class name', () => {
  const xml = renderJunit(EXPLORED);
  expect(xml).toContain('tests="4" failures="0" errors="0" skipped="3"');
  expect(xml).toMatch(/name="tool list_users"><skipped message="It is not marked/);
  expect([...new Set(xml.match(/(?<=classname=")[^"]*/g))]).toEqual([
    'mcp-pagecheck.tool list_issues',
    'mcp-pagecheck.coverage',
  ]);
});

describe('of hundreds of tools', () => {
  test('the terminal shows the faulty one, and fits a screen', () => {
    const text = renderTerminal(MANY_TOOLS);
    expect(text).toMatch(/✗ tool \w+_99 .*\n +✓ 149 more tools: 149 pass/);
    expect(text.split('\n').length).toBeLessThan(30);
    expect(renderTerminal(MANY_TOOLS, { verbose: true })).toMatch(/tool \w+_149 .*_399 \(no arguments found\)/s);
  });

  test('the grid has a column only for the faulty one, and every link leads somewhere', () => {
    const page = renderHtml(MANY_TOOLS);
    expect(page.match(/<th scope="col"><a/g)).toHaveLength(1);
    const anchors = new Set(page.match(/(?<= id=")[^"]*/g));
    expect(page.match(/(?<=href="#)[^"]*/g).filter((anchor) => !anchors.has(anchor))).toEqual([]);
  });
});

test.each(Object.entries(RENDERERS))(
  '%s takes a run with coverage and no lists, and keeps it text',
  (_name, render) => {
    const evil = '\u001b[2J<img src=x>\n::error::boom | ##[group]';
    const rows = ['checked', 'not-understood'].map((status) => ({
      tool: evil + status,
      status,
      reason: evil,
      tried: [evil],
      untried: [evil],
    }));
    const text = render(report([run([], { coverage: rows })], { leftOut: [evil] }));
    expect(text.replaceAll('\n', '')).not.toMatch(/\p{Cc}|##\[|undefined/u);
    expect(text).not.toMatch(render === renderHtml || render === renderJunit ? /<img/ : /^\s*::error::/m);
  },
);
