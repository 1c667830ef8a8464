import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { cli, NODE, SHOP, scratch } from './support.mjs';

test('exploring writes its reports to Windows paths, and one opens again', async (t) => {
  const { cwd, file } = scratch(t);
  const reports = ['--json', file('run.json'), '--html', '.\\run.html', '--junit', 'run.xml'];
  const { exitCode, all } = await cli(['--explore', '--runs', '2', '--seed', '1', ...reports, '--', ...SHOP], { cwd });
  assert.equal(exitCode, 0, all);
  const [{ coverage }] = JSON.parse(readFileSync(file('run.json'), 'utf8')).runs;
  assert.equal(coverage.find(({ tool }) => tool === 'list_orders').status, 'checked');
  assert.match(readFileSync(file('run.html'), 'utf8'), /^<!doctype html>/i);
  assert.match(readFileSync(file('run.xml'), 'utf8'), /<testsuites/);
  assert.match((await cli(['report', file('run.json')])).all, /Passed/);
});

test('settings and known failures are read as Notepad saves them', async (t) => {
  const { file } = scratch(t);
  const settings = { command: NODE, args: [...SHOP.slice(1), '--fault', 'skips-one'], only: ['walk/no-gaps'] };
  const config = file('settings.json', `\ufeff${JSON.stringify(settings, null, 2).replaceAll('\n', '\r\n')}`);
  const known = file('known.txt', '\ufeff# Accepted\r\nwalk/no-gaps resources/list\r\n');
  const { exitCode, all } = await cli(['--config', config, '--known-failures', known]);
  assert.equal(exitCode, 0, all);
  assert.match(all, /known/i);
});
