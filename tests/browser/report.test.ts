import { pathToFileURL } from 'node:url';
import { execaSync } from 'execa';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { renderHtml } from '../../reports/html/index.js';
import {
  block,
  CHANGE,
  CLIENT,
  DRY,
  EXPLORED,
  GREEN,
  LONG_NAMES,
  LOST_TIE,
  MANY_TOOLS,
  picture,
  reportOf,
  UNPROBED,
} from '../reports/samples.js';
import { check, scratch, shop, testServer } from '../support/cli.js';

let browser: Awaited<ReturnType<typeof chromium.launch>>;

beforeAll(async () => {
  const executablePath = process.env.CHROMIUM ?? execaSync('which', ['chromium']).stdout;
  browser = await chromium.launch({
    executablePath,
    args: ['--disable-background-networking', '--disable-component-update'],
  });
});
afterAll(() => browser?.close());

async function openReport(server, options = {}) {
  const path = scratch().file('report.html');
  await check(['--html', path, '--', ...server]);
  const context = await browser.newContext(options);
  onTestFinished(() => context.close());
  const page = await context.newPage();
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  return { page, foreignRequests: () => requests.filter((url) => !url.startsWith(pathToFileURL(path).href)) };
}

test('a passing report opens on its verdict and a grid by list and era', async () => {
  const { page, foreignRequests } = await openReport(shop('--era', 'dual'));
  expect(await page.textContent('h1')).toBe('✓ Passed');
  expect(await page.locator('.grid tbody tr').first().locator('td').count()).toBe(8);
  await page.getByRole('link', { name: 'walk/terminates on resources/list, 2026-07-28: pass' }).click();
  expect(await page.locator('tr:has(:target)').innerText()).toContain('The walk ended after 10 pages and 100 items.');
  expect(foreignRequests()).toEqual([]);
});

test('a failing cell leads to its wire log, by keyboard and with scripts off', async () => {
  const { page, foreignRequests } = await openReport(shop('--fault', 'pages-overlap'), { javaScriptEnabled: false });
  expect(await page.textContent('h1')).toBe('✗ Failed: 1 failure');
  await page.getByRole('link', { name: 'walk/no-duplicates on resources/list, 2025-11-25: fail' }).press('Enter');
  const finding = page.locator(':target');
  expect(await finding.innerText()).toMatch(
    /is on pages 1 and 2[\s\S]*Expected[\s\S]*Specification[\s\S]*Fix[\s\S]*Reproduce/,
  );
  await finding.getByRole('link', { name: 'Wire log' }).press('Enter');
  expect(await page.locator(':target').innerText()).toMatch(/page 1[\s\S]*page 2[\s\S]*"params":\{"cursor":"9"\}/);
  expect(await page.locator(':target mark').allInnerTexts()).toEqual(Array(2).fill('"bookshop://books/010"'));
  expect(foreignRequests()).toEqual([]);
});

test.each([
  ['wraps-around', '.back'],
  ['pages-overlap', '.page i.repeat'],
  ['skips-one', '.gap'],
  ['null-cursor', '.page.faulty em'],
  ['snake-case-cursor', '.page.faulty em'],
])('%s is drawn, and fits a phone in the dark', async (fault, mark) => {
  const { page } = await openReport(shop('--fault', fault), {
    viewport: { width: 360, height: 740 },
    colorScheme: 'dark',
  });
  expect(await page.locator(`.finding ${mark}`).first().isVisible()).toBe(true);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe('rgb(16, 19, 24)');
});

async function openOnPhone(report) {
  const page = await browser.newPage({ viewport: { width: 390, height: 740 } });
  onTestFinished(() => page.close());
  await page.setContent(renderHtml(report));
  return page;
}

const pages = Array.from({ length: 11 }, (_, n) => block(1_000_000 + n));
const LONG_LOOP = reportOf({ walk: picture(pages, 'loop', { loopsTo: 1_000_003 }) });

test.each(
  Object.entries({ LONG_NAMES, LONG_LOOP, UNPROBED, CHANGE, CLIENT, EXPLORED, MANY_TOOLS, LOST_TIE, GREEN, DRY }),
)('%s fits 390 px with everything opened', async (_name, report) => {
  const page = await openOnPhone(report);
  const spilling = await page.evaluate(() => {
    for (const details of document.querySelectorAll('details')) details.open = true;
    const boxes = [document.documentElement, ...document.querySelectorAll('.card, .page, .gap, .change')];
    return boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className);
  });
  expect(spilling).toEqual([]);
});

test('the arrow of a loop runs from its last page to the one that it leads to', async () => {
  const page = await openOnPhone(LONG_LOOP);
  const [arrow, target, last] = await Promise.all(
    ['.back', '.page >> nth=3', '.page >> nth=10'].map((part) => page.locator(`.finding ${part}`).boundingBox()),
  );
  const isWithin = (y, box) => y > box.y && y < box.y + box.height;
  expect([isWithin(arrow.y, target), isWithin(arrow.y + arrow.height, last)]).toEqual([true, true]);
});

test('a known failure has none of the colour of a new one', async () => {
  const page = await openOnPhone(LONG_NAMES);
  const colourOf = (part) => page.locator(part).evaluate((card) => getComputedStyle(card).borderLeftColor);
  expect(await colourOf('.finding.known')).not.toBe(await colourOf('.finding.fail'));
});

test("a server's markup is shown, not obeyed", async () => {
  const { page, foreignRequests } = await openReport(testServer('hostile'));
  expect(await page.innerText('body')).toContain('</script><img src=x>]]>');
  expect(await page.locator('img, script').count()).toBe(0);
  expect(foreignRequests()).toEqual([]);
});

test('a minor warning is folded, and a link opens it', async () => {
  const page = await openOnPhone(GREEN);
  const finding = page.locator('.finding').first();
  expect(await finding.isVisible()).toBe(false);
  await page.locator('header').getByRole('link', { name: 'forged/rejected' }).click();
  await finding.waitFor({ state: 'visible' });
  expect(await finding.innerText()).toContain('An offset of -1 is served.');
});
