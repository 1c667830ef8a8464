import { randomUUID } from 'node:crypto';
import { auth, extractWWWAuthenticateParams, type OAuthClientProvider } from '@modelcontextprotocol/sdk/client/auth.js';
import type { OAuthClientInformationMixed, OAuthTokens } from '@modelcontextprotocol/sdk/shared/auth.js';

import { messageOf, ServerError } from '../../../errors.js';
import type { OAuthOptions } from '../../../options.js';
import { PACKAGE } from '../../../package.js';
import { clientSecretOf } from '../../../secrets/collect.js';
import { clip } from '../../../text.js';
import type { EndpointContext } from '../channel.js';
import { HttpClient } from './client.js';
import { fetchOver } from './oauth-fetch.js';
import { listenForRedirect, type RedirectListener } from './oauth-redirect.js';

const MOST_SIGN_INS = 20;

/** Gets and renews an access token through the SDK's OAuth helpers. Nothing is stored on disk. */
export class OAuthSession {
  #tokens: OAuthTokens | undefined;
  #client: OAuthClientInformationMixed | undefined;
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
      // The server's 401 says where its metadata is, and which scope it wants.
      const serverUrl = new URL(this.serverUrl.pathname + this.serverUrl.search, this.serverUrl.origin);
      const challenge = await fetchFn(serverUrl, { method: 'POST' });
      const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(challenge);
      const request = { serverUrl, resourceMetadataUrl, scope: this.options.scope ?? scope, fetchFn };
      const provider = this.#provider(redirect, request.scope);
      if ((await auth(provider, request)) === 'REDIRECT' && redirect) {
        const authorizationCode = await redirect.code();
        this.context.secrets.add(authorizationCode);
        await auth(provider, { ...request, authorizationCode });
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

  #provider(redirect: RedirectListener | undefined, scope: string | undefined): OAuthClientProvider {
    const { secrets } = this.context;
    const clientCredentials = () => new URLSearchParams({ grant_type: 'client_credentials', ...(scope && { scope }) });
    return {
      redirectUrl: redirect?.url,
      clientMetadata: {
        client_name: PACKAGE.name,
        redirect_uris: redirect ? [redirect.url] : [],
        grant_types: redirect ? ['authorization_code', 'refresh_token'] : ['client_credentials'],
        token_endpoint_auth_method: redirect ? 'none' : 'client_secret_basic',
      },
      prepareTokenRequest: redirect ? undefined : clientCredentials,
      state: () => redirect?.state ?? '',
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
