import { messageOf, ServerError } from '../../common/errors.js';
import { stringifyJson, valueAt } from '../../common/json.js';
import { clip } from '../../common/text.js';
import { within } from '../../common/time.js';
import type { ClientTransport, ServerOptions } from '../../settings/options.js';
import { MODERN_CODES } from '../modern.js';
import { MODERN } from '../revisions.js';
import type { Channel, Endpoint, EndpointContext, Headers, NoAnswer, Reply } from './channel.js';
import { channelOver, Mailbox } from './mailbox.js';
import { parseMessages } from './messages.js';

type Connect = NonNullable<ServerOptions['connect']>;

/** With what only the Streamable HTTP transport of SDK 2 has. The others pass over the headers. */
interface Transport extends ClientTransport {
  send(message: object, options?: { headers: Headers }): Promise<void>;
  hasPerRequestStream?: boolean;
}

const CLOSING_MS = 1000;

/** The HTTP transport of SDK 1 takes no headers for a request, so only the legacy era can be reached through it. */
const NO_HEADERS: NoAnswer = {
  kind: 'unreadable',
  message: 'needs headers that the transport of "connect" cannot send (give "url", or the HTTP transport of SDK 2)',
};

const missesHeaders = (reply: Reply): boolean =>
  reply.kind === 'error' && reply.code === MODERN_CODES.headerMismatch && reply.httpStatus !== undefined;

/** A server behind a transport of the user's. Like a stdio server, it has one connection at a time, and may be new on each. */
export function inProcessEndpoint(connect: Connect, context: EndpointContext): Endpoint {
  return { exclusive: true, restartable: true, open: () => open(connect, context) };
}

async function open(connect: Connect, { inbox, settings }: EndpointContext): Promise<Channel> {
  const { signal, startTimeout } = settings;
  signal.throwIfAborted();
  const transport: Transport = await orCannotConnect(connect, startTimeout);
  if (!transport?.send) throw new ServerError('The function "connect" must return the client end of a transport.');
  const headersById = new Map<unknown, Headers | undefined>();
  // Messages cross as text and on a later tick, as on a wire. Else the server could hold up our timers, or share our objects.
  const mailbox: Mailbox = new Mailbox(inbox, (message) => {
    const isRequest = 'method' in message && typeof message.id === 'number';
    const headers = isRequest ? headersById.get(message.id) : undefined;
    const send = async (): Promise<void> => transport.send(JSON.parse(stringifyJson(message)), headers && { headers });
    setImmediate(() => send().catch((error) => isRequest && mailbox.settle(Number(message.id), replyIn(error))));
  });
  transport.onmessage = (message: unknown) => mailbox.deliver(JSON.stringify(message));
  transport.onclose = () => mailbox.end({ kind: 'down', message: 'closed the connection' });
  await orCannotConnect(() => transport.start(), startTimeout);

  return channelOver(mailbox, signal, {
    transport: 'stdio',
    async request(message, timeoutMs, headers) {
      headersById.set(message.id, headers);
      const reply = await mailbox.request(message, timeoutMs);
      headersById.delete(message.id);
      if (message.method === 'server/discover' && missesHeaders(reply) && !transport.hasPerRequestStream) {
        inbox.note('headers', `${MODERN} was not checked: the server ${NO_HEADERS.message}.`);
        return NO_HEADERS;
      }
      const version = message.method === 'initialize' && valueAt(reply, 'result', 'protocolVersion');
      if (typeof version === 'string') transport.setProtocolVersion?.(version);
      return reply;
    },
    notify: (method) => transport.send({ jsonrpc: '2.0', method }).catch(() => {}),
    close: () => within(CLOSING_MS, transport.close()).catch(() => {}),
  });
}

async function orCannotConnect<T>(step: () => T | Promise<T>, ms: number): Promise<T> {
  const attempt = async (): Promise<{ value: T }> => ({ value: await step() });
  const done = await within(ms, attempt()).catch((error) => {
    throw new ServerError(`Cannot connect: ${clip(messageOf(error), 300)}`);
  });
  if (!done) throw new ServerError(`Cannot connect: the transport was not ready within ${ms} ms.`);
  return done.value;
}

/** The SDKs' HTTP transports throw for a bad status, and put the response's body at the end of the message. */
function replyIn(error: unknown): Reply {
  const text = messageOf(error);
  const status = valueAt(error, 'data', 'status') ?? valueAt(error, 'code');
  const httpStatus = typeof status === 'number' && status >= 400 ? status : undefined;
  const [body] = parseMessages(text.slice(text.indexOf('{')));
  if (body?.kind === 'reply') return { ...body.reply, httpStatus };
  return { kind: httpStatus ? 'http' : 'lost', message: `did not take the request (${clip(text, 200)})`, httpStatus };
}
