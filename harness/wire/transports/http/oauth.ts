import { randomUUID } from 'node:crypto';
import {
  auth,
  type OAuthClientInformationMixed,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type OAuthTokens,
  validateAuthorizationResponseIssuer,
} from '@modelcontextprotocol/client';
import { messageOf, ServerError } from '../../../common/errors.js';
import { valueAt } from '../../../common/json.js';
import { PACKAGE } from '../../../common/package.js';
import { clip } from '../../../common/text.js';
import { clientSecretOf } from '../../../secrets/collect.js';
import type { OAuthOptions } from '../../../settings/options.js';
import type { EndpointContext } from '../channel.js';
import { HttpClient } from './client.js';
import { challengeOf } from './oauth-challenge.js';
import { fetchOver } from './oauth-fetch.js';
import { listenForRedirect, type RedirectListener } from './oauth-redirect.js';

const MOST_SIGN_INS = 20;

/** Gets and renews an access token through the SDK's OAuth helpers. Nothing is stored on disk. */
export class OAuthSession {
  #tokens: OAuthTokens | undefined;
  #client: OAuthClientInformationMixed | undefined;
  #discovery: OAuthDiscoveryState | undefined;
  #verifier = '';
  #redirectPort: number | undefined;
  #latest: Promise<void> | undefined;
  #latestReplaces: string | undefined;
  #signIns = 0;

  constructor(
    private readonly serverUrl: URL,
    private readonly options: OAuthOptions,
    private readonly context: EndpointContext,
  ) {
    if (options.clientId) this.#client = { client_id: options.clientId, client_secret: clientSecretOf(options) };
    this.#redirectPort = options.redirectPort;
  }

  get header(): string {
    return `Bearer ${this.#tokens?.access_token}`;
  }

  signIn(): Promise<void> {
    this.#latest ??= this.#authorize();
    return this.#latest;
  }

  /** Replaces the token that was refused, once however many requests carried it. False if that is futile. */
  async renew(refused: string | undefined): Promise<boolean> {
    const renewable = this.options.flow === 'client-credentials' || this.#tokens?.refresh_token !== undefined;
    if (refused === this.header && refused !== this.#latestReplaces && renewable && this.#signIns < MOST_SIGN_INS) {
      this.#latestReplaces = refused;
      this.#latest = this.#authorize();
    }
    await this.#latest;
    return refused !== this.header;
  }

  async #authorize(): Promise<void> {
    this.#signIns++;
    const { signal, timeout } = this.context.settings;
    const client = new HttpClient();
    const fetchFn = fetchOver(client, timeout);
    const interrupt = (): void => void client.close();
    signal.addEventListener('abort', interrupt);
    let redirect: RedirectListener | undefined;
    try {
      if (this.options.flow === 'browser') redirect = await listenForRedirect(this.#redirectPort, randomUUID(), signal);
      this.#redirectPort = redirect?.port;
      const serverUrl = new URL(this.serverUrl.pathname + this.serverUrl.search, this.serverUrl.origin);
      const { resourceMetadataUrl, scope } = await challengeOf(serverUrl, client, timeout);
      const request = { serverUrl, resourceMetadataUrl, scope: this.options.scope ?? scope, fetchFn };
      const provider = this.#provider(redirect);
      if ((await auth(provider, request)) === 'REDIRECT' && redirect) {
        await auth(provider, { ...request, ...this.#grantIn(await redirect.response()) });
      }
    } catch (error) {
      signal.throwIfAborted();
      throw new ServerError(`OAuth sign-in failed: ${clip(messageOf(error), 300)}`);
    } finally {
      redirect?.close();
      signal.removeEventListener('abort', interrupt);
      await client.close();
    }
  }

  /** Nothing in a response is believed, not even an error, before it is known to come from the right issuer. */
  #grantIn(response: URLSearchParams): { authorizationCode: string; iss?: string } {
    const authorizationCode = response.get('code') ?? undefined;
    const iss = response.get('iss') ?? undefined;
    const metadata = this.#discovery?.authorizationServerMetadata;
    this.context.secrets.add(authorizationCode);
    validateAuthorizationResponseIssuer({
      iss,
      expectedIssuer: metadata?.issuer,
      issParameterSupported: valueAt(metadata, 'authorization_response_iss_parameter_supported') === true,
    });
    if (authorizationCode) return { authorizationCode, iss };
    throw new Error(response.get('error_description') ?? response.get('error') ?? 'the redirect held no code');
  }

  #provider(redirect: RedirectListener | undefined): OAuthClientProvider {
    const { secrets } = this.context;
    const clientCredentials = (scope?: string): URLSearchParams =>
      new URLSearchParams({ grant_type: 'client_credentials', ...(scope && { scope }) });
    return {
      // The default one prints to the console.
      sdkLogger: { debug() {}, warn() {} },
      redirectUrl: redirect?.url,
      clientMetadata: {
        client_name: PACKAGE.name,
        redirect_uris: redirect ? [redirect.url] : [],
        grant_types: redirect ? ['authorization_code', 'refresh_token'] : ['client_credentials'],
        token_endpoint_auth_method: redirect ? 'none' : 'client_secret_basic',
      },
      prepareTokenRequest: redirect ? undefined : clientCredentials,
      state: () => redirect?.state ?? '',
      discoveryState: () => this.#discovery,
      saveDiscoveryState: (discovery) => {
        // The SDK goes on where the metadata says nothing of PKCE, and the specification forbids that.
        if (redirect && !discovery.authorizationServerMetadata?.code_challenge_methods_supported?.includes('S256')) {
          throw new Error(
            'the authorization server does not advertise PKCE (S256 in code_challenge_methods_supported)',
          );
        }
        this.#discovery = discovery;
      },
      clientInformation: () => this.#client,
      saveClientInformation: (client) => {
        secrets.add(client.client_secret);
        this.#client = client;
      },
      tokens: () => this.#tokens,
      saveTokens: (tokens) => {
        secrets.add(tokens.access_token, tokens.refresh_token, tokens.id_token);
        this.#tokens = tokens;
      },
      codeVerifier: () => this.#verifier,
      saveCodeVerifier: (verifier) => {
        this.#verifier = verifier;
      },
      redirectToAuthorization: (url) => {
        // The address comes from the server, and is about to be handed to the operating system.
        if (!/^https?:$/.test(url.protocol)) throw new Error(`the sign-in address is not http(s): ${url.protocol}`);
        return this.options.openBrowser?.(url.href);
      },
    };
  }
}
