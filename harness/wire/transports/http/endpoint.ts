import { unescape as percentDecode } from 'node:querystring';
import { credentialsIn } from '../../../secrets/collect.js';
import { expandVariables } from '../../../secrets/variables.js';
import type { ServerOptions } from '../../../settings/options.js';
import type { Channel, Endpoint, EndpointContext, Headers } from '../channel.js';
import { HttpClient } from './client.js';
import type { OAuthSession } from './oauth.js';
import { proxyFor } from './proxy.js';
import { openSse } from './sse.js';
import type { StartedServer } from './started-server.js';
import { StreamableChannel } from './streamable.js';

/** What the specification tells a client to take as a sign of the older transport. */
const NOT_STREAMABLE = [400, 404, 405];

export async function httpEndpoint(
  address: string,
  server: ServerOptions,
  context: EndpointContext,
): Promise<Endpoint> {
  const url = new URL(address);
  const headers = userHeaders(url, server.headers);
  const { start, env, cwd } = server;
  const started = start
    ? new (await import('./started-server.js')).StartedServer({ command: start, env, cwd }, url, context.settings)
    : undefined;
  const oauth = server.oauth && new (await import('./oauth.js')).OAuthSession(url, server.oauth, context);
  let useSse = false;
  const proxy = proxyFor(url);
  const proxyNote = proxy
    ? `Requests go through the proxy ${proxy.host}. To bypass it, set NO_PROXY=${url.hostname}.`
    : undefined;
  context.secrets.add(...credentialsIn(proxy?.href ?? ''));

  return {
    exclusive: false,
    restartable: started !== undefined,
    async open() {
      context.settings.signal.throwIfAborted();
      await started?.ensureRunning();
      await oauth?.signIn();
      const client = new HttpClient(() => (oauth ? { ...headers, authorization: oauth.header } : headers));
      const channel = useSse ? await openSse(url, client, context) : new StreamableChannel(url, client, context);
      return supervise(channel, { started, proxyNote, oauth });
    },
    fallBack(reply) {
      const worthTrying = !useSse && NOT_STREAMABLE.includes(reply.httpStatus ?? 0);
      useSse ||= worthTrying;
      return worthTrying;
    },
    stop: async () => started?.stop(),
  };
}

/** Renews a token that has expired, and adds what may explain a failure: the server's last output, or a proxy. */
function supervise(
  channel: Channel,
  { started, proxyNote, oauth }: { started?: StartedServer; proxyNote?: string; oauth?: OAuthSession },
): Channel {
  const send = channel.request.bind(channel);
  channel.request = async (...request) => {
    const token = oauth?.header;
    let reply = await send(...request);
    if (reply.httpStatus === 401 && (await oauth?.renew(token))) reply = await send(...request);
    if (reply.kind === 'result' || reply.kind === 'error') return reply;
    const kind = reply.kind === 'lost' && (await started?.isDown()) ? 'down' : reply.kind;
    const details = [reply.detail, proxyNote, kind === 'down' && started?.tail].filter(Boolean);
    return { ...reply, kind, detail: details.join('\n') || undefined };
  };
  return channel;
}

function userHeaders(url: URL, given: Headers = {}): Headers {
  const headers: Headers = {};
  if (url.username || url.password) {
    const pair = `${percentDecode(url.username)}:${percentDecode(url.password)}`;
    headers.authorization = `Basic ${Buffer.from(pair).toString('base64')}`;
  }
  for (const [name, value] of Object.entries(given)) headers[name.toLowerCase()] = expandVariables(value);
  return headers;
}
