import { describe, expect, test } from 'vitest';
import { list, RENDERERS, report, reportOf, result, run, textOf } from './samples.js';

const { renderTerminal, renderHtml, renderMarkdown } = RENDERERS;
const passing = (more = {}) => result({ status: 'pass', message: 'The walks agree.', ...more });
const noBaseline = result({ id: 'baseline/agrees', status: 'skip', message: 'Give one with --baseline.' });

describe.each([
  ['the terminal', renderTerminal],
  ['Markdown', renderMarkdown],
  ['the page', (each) => textOf(renderHtml(each))],
])('%s', (_name, render) => {
  const pagedTools = [{ name: 'search', command: 'check --tool search' }];
  const green = (more) => {
    const checks = [passing({ uncovered: 'Hidden losses. Give --baseline-env.' })];
    return render(report([run([list(checks), list(checks)], more)], { verdict: 'pass' }));
  };

  test('says once what was not ruled out, and how to look', () => {
    expect(green({ pagedTools })).toMatch(/Not ruled out.*Give --baseline-env.*look paged.*search.*--tool search/s);
    expect(green({}).match(/Hidden losses/g)).toHaveLength(1);
    expect(render(reportOf(passing()))).not.toContain('Not ruled out');
  });

  test('prefers the command that checks all tools', () => {
    expect(green({ pagedTools, allToolsCommand: 'check --explore' })).toMatch(
      /paged: search.*their arguments:\s*check --explore/,
    );
  });

  test('names the checks that a flag would turn on, unless that is said already or cannot apply', () => {
    const skipped = (id, message) => result({ id, status: 'skip', message });
    const checks = [
      noBaseline,
      skipped('stable/replicas', 'No replica was given with --replica.'),
      skipped('scope/other-caller', 'Give --other-header or --other-env.'),
      skipped('cache/hints', 'Applies only to 2026-07-28.'),
    ];
    const spots = (lists, transport) =>
      /Not ruled out.*?(?=Checks|$)/s.exec(render(report([run(lists, { transport })])))?.[0] ?? '';
    expect(spots([list(checks)], 'http')).toContain(
      '--baseline (baseline/agrees), --replica (stable/replicas), --other-header (scope/other-caller)',
    );
    expect(spots([list([...checks, passing({ uncovered: 'Give --baseline now.' })])], 'stdio')).toMatch(
      /need a flag:\s*--other-env \(scope\/other-caller\)(?!,)/,
    );
    expect(spots([list(checks, { pages: 1 })], 'http')).not.toContain('need a flag');
  });

  test('says so if a pass saw no second page', () => {
    const seen = (...lengths) =>
      render(report([run(lengths.map((pages) => list([passing()], { pages })))], { verdict: 'pass' }));
    expect([seen(1, 1), seen(1, 2)].map((text) => text.includes('no list has a second page'))).toEqual([true, false]);
  });

  test('names the checks that were left out, and a whole family once', () => {
    const leftOut = ['walk/terminates', 'walk/page-shape', 'client/ends', 'client/keeps'];
    expect(render(reportOf(passing(), { leftOut }))).toMatch(
      /--skip left out:\s*walk\/terminates, walk\/page-shape, client\/\*/,
    );
  });

  test('names --strict only where it decides', () => {
    const warning = result({ id: 'walk/terminates', status: 'warn' });
    const strict = (checks, more = {}) => render(report([run([list(checks)])], { strict: true, ...more }));
    expect(strict([warning, result({ known: true })])).toContain('Failed because of --strict: 1 warning');
    expect(strict([warning, result()])).not.toContain('--strict');
    expect(strict([passing()], { verdict: 'pass' })).not.toContain('--strict');
  });

  test('does not mark a list as failed for a known failure', () => {
    const text = render(reportOf({ known: true }, { verdict: 'pass' }));
    expect(text).toContain('~');
    // The legend of the page shows every symbol.
    expect(text.replace('✗ fail ! warn', '')).not.toContain('✗');
  });
});

test('only --verbose prints every check with its reason', () => {
  const green = report([run([list([passing(), noBaseline])])], { verdict: 'pass' });
  expect(renderTerminal(green)).not.toContain('Give one');
  expect(renderTerminal(green, { verbose: true })).toContain(
    '    ✓ walk/no-gaps     The walks agree.\n    – baseline/agrees  Give one with --baseline.\n',
  );
});

describe('the page gives each server a verdict', () => {
  const verdictsIn = (each) => [...renderHtml(each).matchAll(/<h3 id="server-\d+">.*/g)].map(([line]) => textOf(line));
  const good = run([list([passing()])], { server: 'good' });

  test('also one that did not start', () => {
    const runs = [good, run([list([result()])], { server: 'bad' }), { ...good, server: 'shaky' }];
    const errors = ['shaky', 'dead'].map((server) => ({ server, message: 'It exited.' }));
    expect(verdictsIn(report(runs, { errors }))).toEqual([
      'good ✓ Passed',
      'bad ✗ Failed: 1 failure',
      'shaky ? Inconclusive: 1 error',
      'dead ? Could not be checked',
    ]);
    expect(verdictsIn(report([], { errors: errors.slice(1) }))).toEqual(['dead ? Could not be checked']);
  });

  test('which is no pass if the run showed nothing, or was cut short', () => {
    expect(verdictsIn(report([good], { errors: [{ message: 'Nothing was checked.' }] }))[0]).toContain('Inconclusive');
    expect(verdictsIn(report([good], { interrupted: true }))[0]).toContain('Inconclusive');
  });
});
