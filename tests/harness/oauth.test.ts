import { createHash } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { describe, expect, test, vi } from 'vitest';
import { checkServer } from '../../api/index.js';
import { check } from '../support/cli.js';
import { listen, mockServer, sendJson } from '../support/http.js';

const SECRET = 'client-secret-0123';

/** An authorization server, and an MCP server that takes each of its tokens 60 times and echoes them in errors. */
async function protectedServer({
  metadata = {},
  redirect = (_issuer) => ({}),
  scope = 'read',
  front = undefined,
} = {}) {
  const uses = new Map();
  const grants = [];
  const registrations = [];
  let challenge: string;
  const issuer = await listen(async (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url, issuer);
    const body = await text(request);
    if (pathname === '/register') registrations.push(JSON.parse(body));
    if (pathname === '/register') return sendJson(response, { ...JSON.parse(body), client_id: 'registered' }, 201);
    if (pathname === '/authorize') {
      challenge = query.get('code_challenge');
      const back = new URLSearchParams({ code: 'the-code', state: query.get('state'), ...redirect(issuer) });
      return response.writeHead(302, { location: `${query.get('redirect_uri')}?${back}` }).end();
    }
    if (pathname !== '/token') {
      const endpoints = {
        authorization_endpoint: `${issuer}/authorize`,
        token_endpoint: `${issuer}/token`,
        registration_endpoint: `${issuer}/register`,
      };
      return sendJson(response, {
        issuer,
        ...endpoints,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
        ...metadata,
      });
    }
    const form = new URLSearchParams(body);
    const valid = {
      client_credentials:
        request.headers.authorization === `Basic ${btoa(`ci:${SECRET}`)}` && form.get('scope') === 'read',
      authorization_code:
        createHash('sha256')
          .update(form.get('code_verifier') ?? '')
          .digest('base64url') === challenge,
      refresh_token: form.get('refresh_token') === 'the-refresh-token',
    }[form.get('grant_type')];
    if (!valid) return sendJson(response, { error: 'invalid_client', error_description: 'Unknown client' }, 401);
    grants.push(form.get('grant_type'));
    uses.set(`Bearer access-token-${grants.length}`, 0);
    sendJson(response, {
      access_token: `access-token-${grants.length}`,
      token_type: 'Bearer',
      refresh_token: 'the-refresh-token',
    });
  });

  const url = await mockServer((exchange) => {
    const { request, response, reply, isList } = exchange;
    const { authorization } = request.headers;
    if (request.url === '/metadata')
      return sendJson(response, {
        resource: url,
        authorization_servers: [issuer],
        scopes_supported: scope ? ['other'] : ['read'],
      });
    if (front?.(exchange)) return true;
    if (!(uses.get(authorization) < 60)) {
      return response
        .writeHead(401, {
          'www-authenticate': `Bearer resource_metadata="${new URL('/metadata', url)}"${scope ? `, scope="${scope}"` : ''}`,
        })
        .end();
    }
    uses.set(authorization, uses.get(authorization) + 1);
    if (isList && reply.error) reply.error = { code: -32603, message: `Failed for ${authorization}` };
    return false;
  });
  return { url, grants, registrations };
}

test('client credentials get a token, renew it, and keep it out of the report', async () => {
  const { url, grants } = await protectedServer();
  const flags = ['--oauth', 'client-credentials', '--oauth-client-id', 'ci', url];
  const {
    exitCode,
    findings,
    report,
    text: output,
  } = await check(flags, { env: { MCP_PAGECHECK_CLIENT_SECRET: SECRET } });
  expect([exitCode, findings]).toEqual([0, { 'forged/error-code': 'warn' }]);
  expect(grants.slice(0, 2)).toEqual(['client_credentials', 'client_credentials']);
  expect(output).toContain('Failed for Bearer ***');
  expect(output + JSON.stringify(report)).not.toMatch(/access-token|client-secret/);
});

test('a wrong secret gives the reason of the authorization server', async () => {
  const flags = ['--oauth', 'client-credentials', '--oauth-client-id', 'ci', (await protectedServer()).url];
  const result = await check(flags, { env: { MCP_PAGECHECK_CLIENT_SECRET: 'wrong-secret' } });
  expect(result).toMatchObject({ exitCode: 2, text: expect.stringContaining('OAuth sign-in failed: Unknown client') });
});

test('the browser flow registers, proves its PKCE verifier, and then refreshes', async () => {
  const { url, grants } = await protectedServer();
  const forged = [];
  const openBrowser = async (address) => {
    forged.push((await fetch(`${new URL(address).searchParams.get('redirect_uri')}?code=stolen&state=guess`)).status);
    await fetch(address);
  };
  expect(await checkServer({ url, runs: 5, oauth: { flow: 'browser', openBrowser } })).toMatchObject({
    verdict: 'pass',
    errors: [],
  });
  expect(forged).toEqual([400]);
  expect(grants.slice(0, 2)).toEqual(['authorization_code', 'refresh_token']);
});

describe('the browser flow', () => {
  async function signIn(options) {
    const server = await protectedServer(options);
    const openBrowser = vi.fn(async (address) => void (await fetch(address)));
    const report = await checkServer({
      url: server.url,
      only: ['walk/terminates'],
      oauth: { flow: 'browser', openBrowser },
    });
    return { ...server, report, openBrowser };
  }
  const promisesIss = { authorization_response_iss_parameter_supported: true };

  test('registers as a native application, and takes the right iss', async () => {
    const { report, registrations } = await signIn({ metadata: promisesIss, redirect: (iss) => ({ iss }) });
    expect(report.verdict).toBe('pass');
    expect(registrations).toMatchObject([{ application_type: 'native' }]);
  });

  test.each([
    ['a wrong iss', { redirect: (issuer) => ({ iss: `${issuer}/other` }) }],
    ['no iss where one was promised', { metadata: promisesIss }],
    ['an error from a wrong iss', { redirect: (issuer) => ({ iss: `${issuer}/other`, code: '', error: 'untrusted' }) }],
  ])('redeems nothing after %s', async (_name, options) => {
    const { report, grants } = await signIn(options);
    expect([report.errors[0].message, grants]).toEqual([expect.stringContaining('Issuer mismatch'), []]);
    expect(JSON.stringify(report)).not.toContain('untrusted');
  });

  test("gives the right issuer's reason for a refusal", async () => {
    const { report } = await signIn({ redirect: (iss) => ({ iss, code: '', error: 'access_denied' }) });
    expect(report.errors[0].message).toBe('OAuth sign-in failed: access_denied');
  });

  test.each([[undefined], [['plain']]])('does not begin where the PKCE methods are %j', async (methods) => {
    const { report, openBrowser, registrations } = await signIn({
      metadata: { code_challenge_methods_supported: methods },
    });
    expect(report.errors[0].message).toContain('does not advertise PKCE');
    expect([openBrowser.mock.calls, registrations]).toEqual([[], []]);
  });
});

describe('client credentials', () => {
  const signIn = async (options, clientSecret = SECRET) =>
    checkServer({
      url: (await protectedServer(options)).url,
      only: ['walk/terminates'],
      oauth: { flow: 'client-credentials', clientId: 'ci', clientSecret },
    });

  test('ask for scopes_supported if the challenge names no scope', async () => {
    expect(await signIn({ scope: '' })).toMatchObject({ verdict: 'pass', errors: [] });
  });

  test.each([
    [415, ({ request }) => request.headers['content-type'] !== 'application/json'],
    [400, ({ message }) => message.method === 'server/discover'],
    [405, ({ request }) => request.method === 'POST' && !request.headers.authorization],
  ])('find the challenge of a server that answers %i before it looks for a token', async (status, refuses) => {
    const front = (exchange) => refuses(exchange) && exchange.response.writeHead(status).end();
    expect(await signIn({ front })).toMatchObject({ verdict: 'pass', errors: [] });
  });

  test('print nothing when they are refused', async () => {
    const warn = vi.spyOn(console, 'warn');
    expect((await signIn({}, 'wrong-secret')).verdict).toBe('inconclusive');
    expect(warn).not.toHaveBeenCalled();
    warn.mockRestore();
  });
});
