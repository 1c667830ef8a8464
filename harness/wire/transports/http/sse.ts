import { stringifyJson, valueAt } from '../../../common/json.js';
import { quote } from '../../../common/text.js';
import { within } from '../../../common/time.js';
import { type Channel, type EndpointContext, type Reply, timedOut } from '../channel.js';
import { channelOver, Mailbox } from '../mailbox.js';
import { parseMessages } from '../messages.js';
import { isTransient, retrying } from '../transient.js';
import { connectionLost, readEvents, readText } from './bodies.js';
import { discard, type HttpClient, isEventStream } from './client.js';
import { bareStatus, withStatus } from './status.js';

const MOST_POSTS_IN_FLIGHT = 1000;

/** HTTP+SSE of 2024-11-05: one stream carries all replies, and its first event says where to post. */
export async function openSse(url: URL, client: HttpClient, { inbox, settings }: EndpointContext): Promise<Channel> {
  let postUrl = url;
  let postsInFlight = 0;

  async function post(message: object): Promise<Reply | undefined> {
    if (postsInFlight >= MOST_POSTS_IN_FLIGHT) return undefined;
    postsInFlight++;
    const failure = await postFailure(client, postUrl, message).catch(connectionLost);
    postsInFlight--;
    const id = valueAt(message, 'id');
    if (failure && typeof id === 'number' && 'method' in message) mailbox.settle(id, failure);
    return failure;
  }

  const mailbox = new Mailbox(inbox, (message) => void post(message));

  async function follow(onEndpoint: () => void): Promise<void> {
    const response = await client.send({ method: 'GET', url, headers: { accept: 'text/event-stream' } });
    if (!isEventStream(response)) {
      discard(response);
      return mailbox.end(
        withStatus({ kind: 'http', message: `opened no event stream (HTTP ${response.statusCode})` }, response),
      );
    }
    const onEvent = ({ event, data }: { event?: string; data: string }): void => {
      if (event !== 'endpoint') return void mailbox.deliver(data);
      if (URL.canParse(data, url.href) && new URL(data, url).origin === url.origin) postUrl = new URL(data, url);
      else mailbox.end({ kind: 'unreadable', message: `named the endpoint ${quote(data)} on another origin` });
      onEndpoint();
    };
    const ending = await readEvents(response, { onEvent });
    // The next request opens a new session, and the gap ends with this one.
    if (!mailbox.ended) inbox.beginGap();
    inbox.endGap();
    mailbox.end(ending);
  }

  const channel = channelOver(mailbox, settings.signal, {
    transport: 'sse',
    async notify(method) {
      const send = (): Promise<Reply | undefined> => within(settings.timeout, post({ jsonrpc: '2.0', method }));
      await retrying(
        send,
        (failure) => !mailbox.ended && failure !== undefined && isTransient(failure),
        settings.signal,
      );
    },
    close: () => client.close(),
  });
  // An abort must also end the stream, on which we may still be waiting below.
  const interrupt = (): void => void channel.close();
  settings.signal.addEventListener('abort', interrupt);

  const ready = new Promise<boolean>((resolve) => {
    follow(() => resolve(true))
      .catch((error) => mailbox.end(connectionLost(error)))
      .finally(() => resolve(true));
  });
  if (!(await within(settings.timeout, ready))) mailbox.end(timedOut(settings.timeout));
  settings.signal.removeEventListener('abort', interrupt);

  return channel;
}

async function postFailure(client: HttpClient, url: URL, message: object): Promise<Reply | undefined> {
  const headers = { 'content-type': 'application/json' };
  const response = await client.send({ method: 'POST', url, headers, body: stringifyJson(message) });
  if (response.statusCode < 300) return void discard(response);
  const text = await readText(response);
  if (typeof text !== 'string') return text;
  const [incoming] = parseMessages(text);
  return withStatus(incoming?.kind === 'reply' ? incoming.reply : bareStatus(response, url, text), response);
}
