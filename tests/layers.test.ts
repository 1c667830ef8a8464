import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { inProject } from './support/cli.js';

function importsOf(folder) {
  const files = readdirSync(inProject(folder), { recursive: true }).filter((name) => name.endsWith('.ts'));
  return files.flatMap((name) => {
    const source = readFileSync(inProject(join(folder, name)), 'utf8');
    return [...source.matchAll(/(?:from |import\()'(\.[^']+)'/g)].map(([, path]) => join(folder, dirname(name), path));
  });
}

test.each([
  ['harness', /^(harness\/|package\.json)/],
  ['reports', /^(reports\/|harness\/report\.js)/],
  ['suites', /^(suites|harness)\/(?!wire\/transports)/],
  ['api', /^(api|suites|harness|reports)\//],
  ['fixtures', /^(fixtures\/|harness\/json\.js)/],
])('%s imports only from below', (folder, allowed) => {
  const imports = importsOf(folder);
  expect(imports.length).toBeGreaterThan(5);
  expect(imports.filter((path) => !allowed.test(path))).toEqual([]);
});
