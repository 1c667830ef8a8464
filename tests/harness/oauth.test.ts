import { createHash } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { checkServer } from '../../api/index.js';
import { check } from '../support/cli.js';
import { listen, mockServer, sendJson } from '../support/http.js';

const SECRET = 'client-secret-0123';

/** An authorization server, and an MCP server that takes each of its tokens 60 times and echoes them in errors. */
async function protectedServer() {
  const uses = new Map();
  const grants = [];
  let challenge: string;
  const issuer = await listen(async (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url, issuer);
    const body = await text(request);
    if (pathname === '/register') return sendJson(response, { ...JSON.parse(body), client_id: 'registered' }, 201);
    if (pathname === '/authorize') {
      challenge = query.get('code_challenge');
      return response
        .writeHead(302, { location: `${query.get('redirect_uri')}?code=the-code&state=${query.get('state')}` })
        .end();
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

  const url = await mockServer(({ request, response, reply, isList }) => {
    const { authorization } = request.headers;
    if (request.url === '/metadata') return sendJson(response, { resource: url, authorization_servers: [issuer] });
    if (!(uses.get(authorization) < 60)) {
      return response
        .writeHead(401, { 'www-authenticate': `Bearer resource_metadata="${new URL('/metadata', url)}", scope="read"` })
        .end();
    }
    uses.set(authorization, uses.get(authorization) + 1);
    if (isList && reply.error) reply.error = { code: -32603, message: `Failed for ${authorization}` };
    return false;
  });
  return { url, grants };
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
