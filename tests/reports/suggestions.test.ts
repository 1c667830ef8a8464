import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { check, scratch, testServer } from '../support/cli.js';

async function offices(flags, ...tools) {
  const log = scratch().file("the server's calls", '');
  const { report, text } = await check([...flags, '--', ...testServer('offices', log, ...tools)]);
  const [{ pagedTools, allToolsCommand }] = report.runs;
  const commands = Object.fromEntries(pagedTools.map(({ name, command }) => [name, command]));
  return { commands, allToolsCommand, text, calls: () => readFileSync(log, 'utf8') };
}

test.each([[[]], [['--all-tools']], [['--explore']]])(
  'with %j, each suggested command checks its tool, and none calls one that writes',
  async (flags) => {
    const { commands, allToolsCommand, calls } = await offices(flags);
    expect([commands.pop_jobs, commands['list_*']]).toEqual(['', '']);
    expect(commands.list_guests).toContain('--explore --tool list_guests --assume-read-only list_guests');
    expect(commands.list_links).toContain(`--tool-args '{"url":"…"}'`);
    expect(allToolsCommand !== undefined).toBe(!flags.includes('--explore'));

    for (const [name, line] of Object.entries({ ...commands, '': allToolsCommand })) {
      if (!line) continue;
      const { exitCode, stdout } = await execa('sh', ['-c', line.replace('…', 'mine')], { reject: false });
      expect([line, exitCode, stdout]).toEqual([line, 0, expect.stringContaining(`✓ tool ${name || 'list_desks'}`)]);
    }
    expect(calls()).not.toMatch(/pop_jobs|list_\*/);
  },
);

test('a suggestion keeps to what the user said of the server', async () => {
  const { commands, allToolsCommand, calls } = await offices(['--skip-tool', 'list_o*', '--rate', '5000']);
  expect(commands).not.toHaveProperty('list_offices');
  expect(allToolsCommand).toContain(`--explore --skip-tool 'list_o*' --rate 5000 --`);
  expect(calls()).toBe('');
});

test('what exploring could not find is left to the user', async () => {
  const { commands, text } = await offices(['--explore'], 'list_desks');
  expect(commands.list_desks).toContain(`--tool list_desks --tool-args '{"office_id":"…"}'`);
  expect(text).not.toContain('Faults in the tools that look paged');
});

test.each([
  ['list_links', /If list_links only reads, the command checks it, with your own value for each "…":\n.* --tool /],
  ['pop_jobs', /look paged: pop_jobs.*\n\n/],
])('where exploring would check nothing, as with %s, no such command is printed', async (tool, expected) => {
  const { allToolsCommand, text } = await offices([], tool);
  expect([allToolsCommand, text]).toEqual([undefined, expect.stringMatching(expected)]);
});
