import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkServer, renderHtml, renderJson, renderJunit, renderMarkdown, renderTerminal } from '../../api/index.js';
import { storedReport } from '../../cli/stored-report.js';
import { cli, inProject, scratch, shop, testServer } from '../support/cli.js';
import { RENDERERS, stored } from './samples.js';

const STORED = inProject('tests/stored/report-v1.json');

test("a server's text stays text in every output", async () => {
  const { file } = scratch();
  const formats = ['json', 'html', 'junit', 'markdown'];
  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: file('summary', '') };
  const { stdout } = await cli(
    [...formats.flatMap((format) => [`--${format}`, file(format)]), '--', ...testServer('hostile')],
    { env },
  );
  const [json, html, junit, markdown, summary] = [...formats, 'summary'].map((name) =>
    readFileSync(file(name), 'utf8'),
  );

  for (const output of [stdout, json, html, junit, markdown]) {
    expect(output).toContain('boom');
    expect(output.replaceAll('\n', '')).not.toMatch(/\p{Cc}|##\[/u);
    expect(output).not.toMatch(/^\s*::error::/m);
  }
  expect(html + junit).not.toMatch(/<\/script|<img|\]\]>/);
  expect(JSON.parse(json).runs[0].serverInfo.name).toContain('\u001b[31m');
  expect(markdown.replace(/(?<!`)(`+)(?!`)[\s\S]*?(?<!`)\1(?!`)/g, '')).not.toMatch(/script|boom/);
  expect(summary).toBe(markdown);
  expect(stdout.match(/^::\w+ title=[^:]*/gm)).toEqual([
    '::error title=walk/no-duplicates on tools/list',
    '::error title=forged/survives on tools/list',
    '::warning title=forged/error-code on tools/list',
  ]);
});

describe('a stored report of format version 1', () => {
  test('opens whole, and renders again', async () => {
    expect(storedReport(stored(), STORED)).toEqual(stored());
    const { exitCode, stdout } = await cli(['report', STORED, '--html', '-']);
    expect([exitCode, `${stdout}\n`]).toEqual([0, renderHtml(stored())]);
  });

  test.each(Object.entries(RENDERERS))('gives its finding and its fix to %s', (_name, render) => {
    const text = render(stored(), { verbose: true });
    expect(text).toMatch(/is missing: it belongs between pages 1 and 2[\s\S]*Cut every page from one sorted list/);
    expect(text).not.toMatch(/undefined|NaN/);
  });

  test('shows the same finding on several lists once', () => {
    const report = stored();
    const [run] = report.runs;
    run.lists = ['tools/list', 'prompts/list'].map((method) => ({ ...run.lists[0], method }));
    expect(renderTerminal(report).match(/^FAIL .*/gm)).toEqual(['FAIL baseline/agrees on tools/list, prompts/list']);
    expect(renderMarkdown(report).match(/^### .*/gm)).toEqual(['### FAIL: `baseline/agrees`']);
  });

  test('becomes JUnit with a case for each check', () => {
    const xml = renderJunit(stored());
    expect(xml).toContain('tests="20" failures="1" errors="0" skipped="4"');
    expect(xml).toMatch(/name="baseline\/agrees"><failure message="&quot;bookshop:\/\/books\/011&quot; is missing/);
  });

  test('gives no two JUnit tests the same name', () => {
    const report = stored();
    const [run] = report.runs;
    const tool = { ...run.lists[0], method: 'tools/call', tool: 'search' };
    run.lists.push(tool, tool);
    report.runs.push({ ...run, protocolVersion: '2026-07-28' }, { ...run, server: 'other' });
    report.errors = ['one', 'two'].map((message) => ({ server: 'other', message }));
    report.staleKnownFailures = ['walk/no-gaps', 'walk/terminates'];
    const names = [...renderJunit(report).matchAll(/<testcase .*? name="([^"]*)"/g)].map(([, name]) => name);
    expect([names.length, new Set(names).size]).toEqual([184, 184]);
    expect(names).toContain(`walk/no-gaps on tool search (other, ${run.protocolVersion}) #2`);
  });

  test('links only to web addresses, whatever it holds', () => {
    const report = stored();
    report.rules['baseline/agrees'].basis.url = 'javascript:alert(1)';
    expect(renderHtml(report)).not.toContain('javascript:');
  });
});

test('a new report fits the schema, and its size does not follow the list', async () => {
  const [command, ...args] = shop('--items', '60000', '--page-size', '100', '--fault', 'pages-overlap');
  const report = await checkServer({ command, args, runs: 5, only: ['walk'] });
  expect(storedReport(JSON.parse(renderJson(report)), 'report')).toEqual(report);
  expect(report.runs[0].lists[1]).toMatchObject({ items: 60_000, pages: 607 });
  expect(renderHtml(report).length).toBeLessThan(100_000);
});
