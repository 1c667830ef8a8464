import { type Dispatcher, EnvHttpProxyAgent } from 'undici';
import type { Headers } from '../channel.js';

export interface HttpRequest {
  method: 'GET' | 'POST' | 'DELETE';
  url: URL;
  headers: Headers;
  body?: string;
  signal?: Dispatcher.RequestOptions['signal'];
}

export type HttpResponse = Dispatcher.ResponseData;

const MOST_REDIRECTS = 5;
const LOOPBACK = 'localhost,127.0.0.1,[::1]';

/** A pool of connections that honours HTTP_PROXY, HTTPS_PROXY and NO_PROXY. Callers set the deadlines. */
export function createDispatcher(): Dispatcher {
  // A proxy cannot reach our loopback, so it is left out unless the user has a list of their own.
  const noProxy = process.env.no_proxy ?? process.env.NO_PROXY ?? LOOPBACK;
  return new EnvHttpProxyAgent({ noProxy, headersTimeout: 0, bodyTimeout: 0, proxyTunnel: false });
}

/** Sends requests with the user's credentials, which never leave the server's origin. */
export class HttpClient {
  readonly #dispatcher = createDispatcher();

  constructor(private readonly credentials: () => Headers) {}

  async send({ method, url, headers, body, signal }: HttpRequest): Promise<HttpResponse> {
    let target = url;
    for (let redirects = 0; ; redirects++) {
      const response = await this.#dispatcher.request({
        origin: target.origin,
        path: target.pathname + target.search,
        method,
        headers: { ...this.credentials(), ...headers },
        body,
        signal,
      });
      const location = redirectTarget(response, target);
      // 301, 302 and 303 would turn a POST into a GET.
      const keepsMethod = response.statusCode === 307 || response.statusCode === 308;
      if (!keepsMethod || location?.origin !== url.origin || redirects === MOST_REDIRECTS) return response;
      discard(response);
      target = location;
    }
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }
}

export function header({ headers }: HttpResponse, name: string): string | undefined {
  const value = headers[name];
  return Array.isArray(value) ? value.join(', ') : value;
}

export function redirectTarget(response: HttpResponse, from: URL): URL | undefined {
  const location = header(response, 'location');
  return location !== undefined && URL.canParse(location, from.href) ? new URL(location, from) : undefined;
}

export function discard(response: HttpResponse): void {
  void response.body.dump().catch(() => {});
}

export function isEventStream(response: HttpResponse): boolean {
  return /^text\/event-stream/i.test(header(response, 'content-type') ?? '');
}
