import { pathToFileURL } from 'node:url';
import { execaSync } from 'execa';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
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
  expect(await finding.locator('.wire pre').first().isVisible()).toBe(false);
  await finding.locator('.wire summary').press('Enter');
  expect(await finding.locator('.wire').innerText()).toContain('"params":{"cursor":"9"}');
  expect(foreignRequests()).toEqual([]);
});

test.each([
  ['wraps-around', '.back'],
  ['pages-overlap', '.page i.repeat'],
  ['skips-one', '.gap'],
])('%s is drawn, and fits a phone in the dark', async (fault, mark) => {
  const { page } = await openReport(shop('--fault', fault), {
    viewport: { width: 360, height: 740 },
    colorScheme: 'dark',
  });
  expect(await page.locator(`.finding ${mark}`).first().isVisible()).toBe(true);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe('rgb(16, 19, 24)');
});

test("a server's markup is shown, not obeyed", async () => {
  const { page, foreignRequests } = await openReport(testServer('hostile'));
  expect(await page.innerText('body')).toContain('</script><img src=x>]]>');
  expect(await page.locator('img, script').count()).toBe(0);
  expect(foreignRequests()).toEqual([]);
});
