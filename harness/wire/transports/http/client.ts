import type { Agent, ClientRequest, IncomingMessage } from 'node:http';
import { PACKAGE } from '../../../common/package.js';
import type { Headers } from '../channel.js';
import { proxyFor } from './proxy.js';

export interface HttpRequest {
  method: string;
  url: URL;
  headers: Headers;
  body?: string;
  deadline?: Deadline;
  /** It changes nothing and costs nothing, so it may be sent twice. */
  isRepeatable?: boolean;
}

/** Lets a caller end a request that takes too long. An AbortSignal for each would cost more than the request. */
export interface Deadline {
  readonly ms: number;
  passed: boolean;
  request?: ClientRequest;
}

export type HttpResponse = IncomingMessage & { statusCode: number };

interface Route {
  agent: Agent;
  request: typeof import('node:http').request;
}

/** Common firewalls refuse a request without one. */
const USER_AGENT = `${PACKAGE.name}/${PACKAGE.version}`;
const MOST_REDIRECTS = 5;
const MOST_DISCARDED_BYTES = 1 << 20;

/**
 * Sends requests with the user's credentials, which never leave the server's origin. It is built on
 * node:http because a run is a burst from a cold start, which undici and fetch take longer over.
 */
export class HttpClient {
  readonly #routes = new Map<string, Promise<Route>>();
  readonly #active = new Set<ClientRequest>();
  #closed = false;

  constructor(private readonly credentials: () => Headers = () => ({})) {}

  async send(request: HttpRequest): Promise<HttpResponse> {
    let { url } = request;
    for (let redirects = 0; ; redirects++) {
      const response = await this.#sendTo(url, request);
      // 301, 302 and 303 would turn a POST into a GET.
      const location = (response.statusCode === 307 || response.statusCode === 308) && redirectTarget(response, url);
      if (!location || location.origin !== url.origin || redirects === MOST_REDIRECTS) return response;
      discard(response);
      url = location;
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const request of this.#active) request.destroy();
    await Promise.allSettled([...this.#routes.values()].map(async (route) => (await route).agent.destroy()));
  }

  async #sendTo(url: URL, original: HttpRequest): Promise<HttpResponse> {
    const { method, headers, body, deadline } = original;
    const { agent, request } = await this.#routeTo(url);
    if (this.#closed || deadline?.passed) throw new Error('the request was cancelled');
    return new Promise((resolve, reject) => {
      const address = { host: url.hostname.replace(/^\[|\]$/g, ''), port: url.port, path: url.pathname + url.search };
      const outgoing = request({
        ...address,
        method,
        agent,
        headers: { 'user-agent': USER_AGENT, ...this.credentials(), ...headers },
      });
      if (deadline) deadline.request = outgoing;
      this.#active.add(outgoing);
      outgoing.on('close', () => this.#active.delete(outgoing));
      let isAnswered = false;
      outgoing.on('response', (response) => {
        isAnswered = true;
        resolve(response as HttpResponse);
      });
      outgoing.on('error', (error: NodeJS.ErrnoException) => {
        // A server may close a connection that we have kept just as we use it again.
        const isStale = original.isRepeatable && outgoing.reusedSocket && !isAnswered && error.code === 'ECONNRESET';
        if (isStale && !this.#closed && !deadline?.passed)
          resolve(this.#sendTo(url, { ...original, isRepeatable: false }));
        else reject(error);
      });
      outgoing.end(body);
    });
  }

  #routeTo(url: URL): Promise<Route> {
    const route = this.#routes.get(url.origin) ?? routeTo(url);
    this.#routes.set(url.origin, route);
    return route;
  }
}

async function routeTo(url: URL): Promise<Route> {
  const secure = url.protocol === 'https:';
  const { Agent: DirectAgent, request } = process.getBuiltinModule(
    secure ? 'node:https' : 'node:http',
  ) as typeof import('node:http');
  const pooling = { keepAlive: true };
  const proxy = proxyFor(url);
  if (!proxy) return { request, agent: new DirectAgent(pooling) };
  const { HttpProxyAgent, HttpsProxyAgent } = await import('./proxy-agents.js');
  return { request, agent: secure ? new HttpsProxyAgent(proxy, pooling) : new HttpProxyAgent(proxy) };
}

export function header({ headers }: HttpResponse, name: string): string | undefined {
  return headers[name]?.toString();
}

export function redirectTarget(response: HttpResponse, from: URL): URL | undefined {
  const { location } = response.headers;
  return location !== undefined && URL.canParse(location, from.href) ? new URL(location, from) : undefined;
}

/** Reads a body to its end, so that the connection can be used again, unless it seems to have none. */
export function discard(response: HttpResponse): void {
  let length = 0;
  response.on('data', (chunk: Buffer) => {
    length += chunk.length;
    if (length > MOST_DISCARDED_BYTES) response.destroy();
  });
}

export function isEventStream(response: HttpResponse): boolean {
  return /^text\/event-stream/i.test(header(response, 'content-type') ?? '');
}
