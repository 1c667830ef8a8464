import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inProject } from './support/cli.js';

const read = (path) => readFileSync(inProject(path), 'utf8');

test('the bill of materials lists the bundled libraries at their locked versions, and no build tool', () => {
  const { bomFormat, components } = JSON.parse(read('dist/bom.cdx.json'));
  const { packages } = JSON.parse(read('package-lock.json'));
  const purls = components.map(({ purl }) => purl);
  expect(bomFormat).toBe('CycloneDX');
  expect(new Set(purls).size).toBe(purls.length);
  for (const name of ['execa', 'cross-spawn', '@modelcontextprotocol/client']) {
    expect(purls).toContain(`pkg:npm/${name.replace('@', '%40')}@${packages[`node_modules/${name}`].version}`);
  }
  expect(purls.join()).not.toMatch(/esbuild|vitest|typescript/);

  const notices = read('dist/THIRD-PARTY-LICENSES.txt');
  for (const { name, version, licenses } of components) {
    expect(notices).toContain(`${name} ${version} (${licenses[0].expression})`);
  }
});
