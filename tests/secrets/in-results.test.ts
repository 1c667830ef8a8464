import { expect, test } from 'vitest';
import { secretsIn } from '../../harness/secrets/in-results.js';
import { isNamedForSecrets } from '../../harness/secrets/names.js';
import { Secrets } from '../../harness/secrets/secrets.js';

const VALUE = 'made-up-4-this-test';
// Put together here, so that no scanner takes this file for a leak.
const KEYS = [`ghp_${'a1'.repeat(18)}`, `AKIA${'A1'.repeat(8)}`, `sk-${'a1'.repeat(12)}`];
const surelyIn = (...args) => [...new Set(secretsIn(...args).flatMap(({ value, isSure }) => (isSure ? [value] : [])))];

test.each([
  ['a field', { users: [{ id: 'u-1', password: VALUE }] }],
  ['a field in camel case', { clientSecret: VALUE }],
  [
    'a pair of name and value',
    [
      { name: 'DB_PASSWORD', value: VALUE },
      { name: 'REGION', value: 'eu-central-1' },
    ],
  ],
  ['JSON in a text', { text: JSON.stringify({ api_key: VALUE }) }],
  ['a labelled line', { text: `Name: ann\n**API key:** ${VALUE}` }],
  ['an element', { text: `<password>${VALUE}</password>` }],
  ['a column', { text: `| name | secret |\n|---|---|\n| ann | ${VALUE} |` }],
  ['a URL', { source: `postgres://ann:${VALUE}@db.test/main` }],
])('a secret is found in %s', (_name, result) => {
  expect(surelyIn(result)).toEqual([VALUE]);
});

test('a well-known kind of key is found under any name', () => {
  expect(surelyIn({ note: `Use ${KEYS.join(' or ')}.` })).toEqual(KEYS);
});

test.each([
  { next_page_token: VALUE },
  { continuationToken: VALUE },
  { text: `nextPageToken: ${VALUE}` },
  { token: 'USDC' },
  { key: 'PROJECT-1234' },
  { text: 'Forgot your password: please ask for help.' },
])('%j has none', (result) => {
  expect(secretsIn(result)).toEqual([]);
});

test('any value is one in the result of a tool that is named for secrets', () => {
  const result = [{ name: 'REGION', value: VALUE }];
  expect([surelyIn(result), surelyIn(result, true)]).toEqual([[], [VALUE]]);
  const tools = ['get_env', 'listAccessKeys', 'list_environments', 'list_keywords'];
  expect(tools.map(isNamedForSecrets)).toEqual([true, true, false, false]);
});

test.each([
  ['token', false],
  ['access_token', true],
])('once it has worked as a cursor, a value under %s is masked: %s', (name, isMasked) => {
  const secrets = new Secrets();
  const find = () => secrets.addFound(secretsIn({ [name]: VALUE }));
  find();
  expect([secrets.mask(`a ${VALUE}`), secrets.holds(`a=${VALUE}`)]).toEqual(['a ***', true]);
  secrets.addCursor(VALUE);
  find();
  expect([secrets.mask(VALUE) === '***', secrets.holds(VALUE)]).toEqual([isMasked, isMasked]);
});
