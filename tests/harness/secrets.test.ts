import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { clip } from '../../harness/common/text.js';
import { collectSecrets } from '../../harness/secrets/collect.js';
import { Secrets } from '../../harness/secrets/secrets.js';
import { check, testServer } from '../support/cli.js';
import { mockServer } from '../support/http.js';

function maskerOf(...values) {
  const secrets = new Secrets();
  secrets.add(...values);
  return (text) => secrets.mask(text);
}

test('a secret is masked in each spelling, and wherever clipping cuts it', () => {
  const secret = 'S3cr"et/+ &VALUE-9876543210';
  const mask = maskerOf(secret);
  expect(mask(`${JSON.stringify(secret)} ${encodeURIComponent(secret)}`)).toBe('"***" ***');
  fc.assert(
    fc.property(fc.nat(40), fc.nat(40), fc.integer({ min: 20, max: 70 }), (before, after, length) => {
      const text = `${'_'.repeat(before)}${secret}${'_'.repeat(after)}`;
      expect(mask(clip(text, length))).not.toMatch(/[^_*…]{4}/);
      expect(
        atob(
          mask(btoa(text))
            .split('***')[0]
            .replace(/(?<=^(.{4})*).{1,3}$/, ''),
        ),
      ).not.toContain('S3cr');
    }),
    { seed: 1 },
  );
});

test('values too short to tell from ordinary text are left alone', () => {
  expect(maskerOf('1', 'true', 'list')('1 true listing, list')).toBe('1 true listing, ***');
});

test.each([
  { args: ['--password', 'SEKRET one SEKRET'] },
  { args: ['--header', 'X-Api-Key: SEKRET-1'] },
  { args: ['--header', 'Authorization:Bearer SEKRET-1'] },
  { args: ['--config', '{"apiKey":"SEKRET-1"}', '--token=SEKRET-2', 'postgres://app:SEKRET-3@db/x'] },
  { start: 'PORT=1 API_TOKEN="SEKRET SEKRET" node a.js --api-key SEKRET-2' },
  { env: { DATABASE: 'SEKRET-1', PIN_PASSWORD: 'SEKRET' } },
])('the credentials in %j are found', (server) => {
  const secrets = new Secrets();
  collectSecrets(secrets, server, {});
  expect(secrets.mask(JSON.stringify(server))).not.toContain('SEKRET');
});

test('inherited and decoded passwords are masked, and plain settings are not', () => {
  vi.stubEnv('DATABASE_URL', 'postgres://app:inherited-pw@db/x');
  const secrets = new Secrets();
  collectSecrets(
    secrets,
    { headers: { authorization: `Basic ${btoa('ada:decoded-pw')}` }, env: { LEVEL: 'error', SIZE: '1000' } },
    {},
  );
  vi.unstubAllEnvs();
  expect(secrets.mask('inherited-pw ada:decoded-pw error 1000')).toBe('*** ada:*** error 1000');
});

test('headers and credentials in a URL reach the server, and no output', async () => {
  const seen = [];
  const url = await mockServer(({ request: { headers, url: path }, reply, isList }) => {
    seen.push([headers.authorization, headers['x-key'], headers['x-tenant'], path]);
    if (isList && reply.error) reply.error = { code: 1, message: JSON.stringify(seen[0]) };
  });
  const address = `${url.replace('//', '//ada:p%40ssword1@')}?api_key=querysecret&mode=plain`;
  const flags = ['--header', 'X-Key: Token ${KEY}', '--header', 'X-Tenant: literal-tenant', address];
  const { report, text, result } = await check(flags, { env: { KEY: 'from-the-environment' } });

  const basic = btoa('ada:p@ssword1');
  expect(seen[0]).toEqual([
    `Basic ${basic}`,
    'Token from-the-environment',
    'literal-tenant',
    '/mcp?api_key=querysecret&mode=plain',
  ]);
  expect(text + JSON.stringify(report)).not.toMatch(
    new RegExp(`ssword1|querysecret|from-the-environment|literal-tenant|${basic.slice(0, 12)}`),
  );
  expect(result('forged/error-code', 'prompts/list').reproduce).toContain(
    "--header 'X-Key: Token ${KEY}' --header 'X-Tenant: ${X_TENANT}'",
  );
});

test('variables and arguments stay out of the report, and do not corrupt its fields', async () => {
  const flags = [
    '--env',
    'SECRET=hunter2-hunter2',
    '--env',
    'MODE_KEY=fail',
    '--',
    ...testServer('hostile', '--api-key', 'argument-secret'),
  ];
  const { report, text, result } = await check(flags);
  expect(text + JSON.stringify(report)).not.toMatch(/hunt|ter2|argument-secret/);
  expect(result('walk/no-duplicates', 'tools/list')).toMatchObject({
    status: 'fail',
    reproduce: expect.stringContaining('--env SECRET="${SECRET:?}"'),
  });
});
