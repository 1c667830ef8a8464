import { isUtf8 } from 'node:buffer';
import { stringifyJson } from '../../common/json.js';
import { LIMITS } from '../../common/limits.js';
import { quote } from '../../common/text.js';
import type { Channel, Endpoint, EndpointContext } from './channel.js';
import { lineSplitter } from './lines.js';
import { channelOver, Mailbox } from './mailbox.js';
import { NOT_UTF8, TOO_LARGE } from './messages.js';
import { type ProcessSpec, ProcessTree } from './process.js';

export function stdioEndpoint(spec: ProcessSpec, context: EndpointContext): Endpoint {
  return { exclusive: true, restartable: true, open: async () => openStdio(spec, context) };
}

function openStdio(spec: ProcessSpec, { inbox, settings: { signal } }: EndpointContext): Channel {
  signal.throwIfAborted();
  const server = new ProcessTree(spec);
  const send = (message: object): void => {
    // A server that floods us with pings and reads nothing must not fill our memory with answers.
    if (server.stdin.writableLength < LIMITS.messageBytes / 4) server.stdin.write(`${stringifyJson(message)}\n`);
  };
  const mailbox = new Mailbox(inbox, send);

  const decoder = new TextDecoder();
  const split = lineSplitter(LIMITS.messageBytes, (line) => {
    const text = decoder.decode(line);
    if (mailbox.deliver(text, isUtf8(line) ? undefined : NOT_UTF8) || !text.trim()) return;
    inbox.note('stdout', `Lines on stdout that are not JSON-RPC were passed over. The first: ${quote(text)}`);
  });
  server.stdout.on('data', (chunk: Buffer) => {
    if (split(chunk)) return;
    mailbox.end(TOO_LARGE);
    server.stdout.destroy();
  });
  void server.exited.then((message) => mailbox.end({ kind: 'down', message, detail: server.tail }));

  return channelOver(mailbox, signal, {
    transport: 'stdio',
    async request(message, timeoutMs) {
      const reply = await mailbox.request(message, timeoutMs);
      return reply.kind === 'timeout' ? { ...reply, detail: server.tail } : reply;
    },
    close: () => server.stop(),
  });
}
