import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createGenerator } from 'ts-json-schema-generator';
import { expect, test } from 'vitest';
import { READING_FAULTS } from '../fixtures/client/faults.js';
import { FAULTS } from '../fixtures/faults/index.js';
import { CHECKS } from '../suites/index.js';
import { describeCheck } from '../suites/reference.js';
import { cli, inProject } from './support/cli.js';

const read = (path) => readFileSync(inProject(path), 'utf8');

// `npm run docs` rewrites these two files.
test('the check reference is made from the checks', async () => {
  const marked = (text) => text.replace(/--[a-z-]+|\b_meta\b|\bnext_cursor\b|\[\]/g, '`$&`');
  const sections = CHECKS.map((check) => {
    const showing = [...FAULTS, ...READING_FAULTS].filter(({ shows }) => (shows[check.role] ?? shows) === check.id);
    const faults = showing.map(({ name }) => `\`${name}\``);
    const program = check.role ? `sample-${check.role}` : 'serve';
    // A report words the impact for each finding, and the introduction says where most checks run.
    const fields = describeCheck(check)
      .filter(([label, text]) => label !== 'Impact' && text !== 'List methods and tools.')
      .map(
        ([label, text]) =>
          `- **${label}:** ${marked(text)}${label === 'Basis' ? ` ([specification](${check.basis.url}))` : ''}`,
      );
    return [
      `## ${check.id}`,
      marked(check.requirement),
      [...fields, `- **To see it:** \`${program} --fault\` ${faults.join(', ')}`].join('\n'),
    ].join('\n\n');
  });
  const intro = `# Checks

A check runs on list methods and tools, unless it says otherwise. \`mcp-pagecheck explain ID\` also prints what clients
suffer. [How verdicts are reached](method.md) says what is never a finding.

<!-- Written by "npm run docs" from the files in suites/. -->`;
  await expect(`${[intro, ...sections].join('\n\n')}\n`).toMatchFileSnapshot('../docs/checks.md');
});

test('the JSON Schema is made from the Report type', async () => {
  const generator = createGenerator({
    path: inProject('harness/report/report.ts'),
    topRef: false,
    additionalProperties: true,
    skipTypeCheck: true,
  });
  const schema = { ...generator.createSchema('Report'), title: 'mcp-pagecheck report, format version 1' };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../docs/report.schema.json');
});

test('every flag is in the command-line reference', async () => {
  const commands = [[], ['serve'], ['client'], ['gateway'], ['sample-client']];
  const help = (await Promise.all(commands.map((words) => cli([...words, '--help']))))
    .map(({ stdout }) => stdout)
    .join('\n');
  const reference = read('docs/cli.md');
  expect(help.match(/(?<=^ +)--[a-z-]+/gm).filter((flag) => !new RegExp(`\`${flag}[ \`]`).test(reference))).toEqual([]);
});

test('links between the docs lead somewhere', () => {
  const pages = [
    'README.md',
    ...readdirSync(inProject('docs'))
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ];
  const links = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https:)([^)#]+)/g)].map(([, target]) => join(dirname(page), target)),
  );
  expect(links.length).toBeGreaterThan(10);
  expect(links.filter((path) => !existsSync(inProject(path)))).toEqual([]);
});
