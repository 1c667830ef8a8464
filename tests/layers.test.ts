import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { inProject } from './support/cli.js';

function sourcesIn(folder) {
  const files = readdirSync(inProject(folder), { recursive: true }).filter((name) => name.endsWith('.ts'));
  return files.map((name) => ({ path: join(folder, name), text: readFileSync(inProject(join(folder, name)), 'utf8') }));
}

const importsOf = (sources) =>
  sources.flatMap(({ path, text }) =>
    [...text.matchAll(/(?:from |import\()'(\.[^']+)'/g)].map(([, target]) => join(dirname(path), target)),
  );

test.each([
  ['harness', /^(harness\/|package\.json)/],
  ['reports', /^(reports\/|harness\/(report\/report|common\/json)\.js)/],
  ['suites', /^(suites|harness)\/(?!wire\/(transports|protocol))/],
  ['api', /^(api|suites|harness|reports)\//],
  ['fixtures', /^(fixtures\/|harness\/common\/json\.js)/],
])('%s imports only from below', (folder, allowed) => {
  const imports = importsOf(sourcesIn(folder));
  expect(imports.length).toBeGreaterThan(5);
  expect(imports.filter((path) => !allowed.test(path))).toEqual([]);
});

/** From the top down. */
const HARNESS = [
  'hosting',
  'runner',
  'exploring',
  'clients',
  'workloads',
  'history',
  'proof',
  'baselines',
  'tools',
  'inference',
  'gate',
  'schema',
  'paging',
  'wire',
  'secrets',
  'settings',
  'report',
  'common',
];

test('every folder of the harness has a place', () => {
  const folders = readdirSync(inProject('harness'), { withFileTypes: true });
  expect(folders.map(({ name }) => name).sort()).toEqual(HARNESS.toSorted());
});

test.each(HARNESS)('harness/%s imports nothing from above it', (folder) => {
  const above = HARNESS.slice(0, HARNESS.indexOf(folder));
  const imports = importsOf(sourcesIn(join('harness', folder)));
  expect(imports.filter((path) => above.includes(path.split('/')[1]))).toEqual([]);
});

test('the transports know nothing of the protocol above them', () => {
  expect(importsOf(sourcesIn('harness/wire/transports')).filter((path) => path.includes('wire/protocol'))).toEqual([]);
});

const PURE_INFERENCE = ['forms', 'guessers', 'read', 'text'].map((folder) => `harness/inference/${folder}`);

test.each(PURE_INFERENCE)('%s has no means to send', (folder) => {
  const sources = sourcesIn(folder);
  const senders = /\/(wire|referee)\/|\/(caller|catalogue|tool-list|method-list|persist)\.js/;
  expect(sources.length).toBeGreaterThan(4);
  expect(importsOf(sources).filter((path) => senders.test(path))).toEqual([]);
  const reachOut = sources.filter(({ text }) => /'node:|\bfetch\(|\bPromise\b|\.then\(|\bsetTimeout\b/.test(text));
  expect(reachOut.map(({ path }) => path)).toEqual([]);
});

test.each(['suites', 'harness/history', 'harness/proof', ...PURE_INFERENCE])(
  '%s waits for nothing, and reads no clock',
  (folder) => {
    const impure = sourcesIn(folder).filter(({ text }) =>
      /\basync\b|\bawait\b|performance\.now|Date\.now|Math\.random/.test(
        text.replace(/\/\\b.*|Traceback.*|example:[\s\S]*?`,|`[^`]*`/g, ''),
      ),
    );
    expect(impure.map(({ path }) => path)).toEqual([]);
  },
);

test('the checker of proofs imports nothing of inference, not even through another file', () => {
  const sources = new Map(sourcesIn('harness').map((source) => [source.path.replace(/ts$/, 'js'), source]));
  const reached = new Set(importsOf(sourcesIn('harness/proof')));
  for (const path of reached) for (const next of importsOf([sources.get(path) ?? []].flat())) reached.add(next);
  expect(reached).toContain('harness/common/json.js');
  expect([...reached].filter((path) => /^harness\/(inference|tools|history)\//.test(path))).toEqual([]);
});

/** The files of the product that have this in their text. */
const filesWith = (pattern) =>
  ['api', 'cli', 'harness', 'reports', 'suites']
    .flatMap(sourcesIn)
    .flatMap(({ path, text }) => (pattern.test(text) ? [path] : []))
    .sort();

test('a tool call is built only behind the gate, for --setup, and for the write hooks', () => {
  expect(filesWith(/method: '(tools\/call|resources\/read)',\s+params/)).toEqual([
    'harness/tools/route.ts',
    'harness/wire/modern.ts',
  ]);
  expect(filesWith(/(?<!function )\btoolCall\(/)).toEqual([
    'harness/tools/route.ts',
    'harness/wire/protocol/setup.ts',
    'harness/workloads/change/hooks.ts',
  ]);
  expect(filesWith(/import \{[^}]*\brequestFor\b[^}]*\} from '[^']*route\.js'/)).toEqual(['harness/tools/access.ts']);
});

test('the checker is asked in one place', () => {
  expect(filesWith(/(?<!function )\bisCertified\(/)).toEqual(['harness/history/raw-calls.ts']);
  expect(filesWith(/(?<!function )\bisAnyCertified\(/)).toEqual(['harness/runner/judging.ts']);
});
