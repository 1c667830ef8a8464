import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkServer } from '../../api/index.js';
import { clip } from '../../harness/common/text.js';
import { collectSecrets } from '../../harness/secrets/collect.js';
import { Secrets } from '../../harness/secrets/secrets.js';
import { check, testServer } from '../support/cli.js';
import { mockServer } from '../support/http.js';

const SECRET = 'Zq&wX+ry/Kä <Vm>😀"Tj';
const secrets = new Secrets();
secrets.add(SECRET, 'Jk%41 mn/Pq');

const json = (text) => JSON.stringify(text).slice(1, -1);
const hex = (unit) => unit.charCodeAt(0).toString(16).padStart(4, '0');
const WRITERS = {
  Go: (text) => json(text).replace(/[&<>]/g, (unit) => `\\u${hex(unit)}`),
  '.NET': (text) => text.replaceAll('\\', '\\\\').replace(/[&<>+"]|[^ -~]/g, (unit) => `\\u${hex(unit).toUpperCase()}`),
  Python: (text) => json(text).replace(/[^ -~]/g, (unit) => `\\u${hex(unit)}`),
  PHP: (text) => WRITERS.Python(text).replaceAll('/', '\\/'),
  'lower-case percent': (text) => encodeURIComponent(text).replace(/%../g, (byte) => byte.toLowerCase()),
  'partial percent': encodeURI,
  form: (text) => new URLSearchParams({ v: text }).toString().slice(2),
};

test.each(Object.keys(WRITERS))('a secret is masked as %s writes it, and the text around it is kept', (name) => {
  const write = WRITERS[name];
  expect(secrets.mask(write(`ä/${SECRET}&ö`))).toBe(`${write('ä/')}***${write('&ö')}`);
});

test('a secret is masked under several writers in turn', () => {
  const writers = fc.array(fc.constantFrom(...Object.values(WRITERS)), { maxLength: 3 });
  fc.assert(
    fc.property(writers, (chain) => secrets.mask(chain.reduce((text, write) => write(text), SECRET)) === '***'),
    { seed: 1, numRuns: 500 },
  );
});

test('a secret that holds an escape itself is masked, whether or not that is escaped again', () => {
  expect(secrets.mask('Jk%41%20mn/Pq Jk%2541%20mn%2fPq Jk%41 mn\\/Pq')).toBe('*** *** ***');
});

test('base64 is masked under JSON escapes', () => {
  const own = new Secrets();
  own.add('ab?cd>ef?gh>');
  expect(own.mask(WRITERS['.NET'](WRITERS.PHP(btoa('ab?cd>ef?gh>'))))).toBe('***');
});

test.each(Object.keys(WRITERS))('clipping leaves no more than the ends of a secret that %s wrote', (name) => {
  const written = WRITERS[name](SECRET);
  for (let cut = 0; cut <= written.length; cut++) {
    expect(secrets.mask(`${written.slice(0, cut)}…`)).not.toContain('wX');
    expect(secrets.mask(`…${written.slice(cut)}`)).not.toContain('Vm');
  }
  expect(secrets.mask(clip('plain \\u00e4 %20 text '.repeat(9), 50))).not.toContain('***');
});

test.each([
  ['accessKey', true],
  ['privateKey', true],
  ['stripeKey', true],
  ['accesskey', true],
  ['dbPass', true],
  ['passphrase', true],
  ['sortKey', false],
  ['projectKey', false],
  ['monkey', false],
])('--%s names a secret: %s', (name, isSecret) => {
  for (const args of [[`--${name}`, 'the-value'], [`--${name}=the-value`]]) {
    const found = new Secrets();
    collectSecrets(found, { args }, {});
    expect(found.mask('the-value')).toBe(isSecret ? '***' : 'the-value');
  }
});

test('keys in camel case stay out of the reproduction command', async () => {
  const server = testServer('hostile', '--accessKey', 'SEKRET-one', '--privateKey', 'SEKRET-two');
  const { report, text } = await check(['--only', 'walk/no-duplicates', '--', ...server]);
  expect(text).toContain("--accessKey '***' --privateKey '***'");
  expect(text + JSON.stringify(report)).not.toContain('SEKRET');
});

test.each(['MCP-Protocol-Version', 'X-Api-Version'])('the header %s does not mask the revision', async (name) => {
  const report = await checkServer({ url: await mockServer(), only: ['walk'], headers: { [name]: '2025-11-25' } });
  expect(report.runs[0].protocolVersion).toBe('2025-11-25');
});

test('a URL password with a bare "%" is sent as it stands, and masked', async () => {
  const seen = new Set();
  const url = await mockServer(({ request }) => void seen.add(request.headers.authorization));
  const report = await checkServer({ url: url.replace('//', '//ada:100%@'), only: ['walk'] });
  expect([report.verdict, ...seen]).toEqual(['pass', `Basic ${btoa('ada:100%')}`]);
  expect(JSON.stringify(report)).not.toContain('100%');
});
