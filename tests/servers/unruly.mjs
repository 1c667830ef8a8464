// A stdio server that misbehaves in the way that its first argument names.
import { writeFileSync } from 'node:fs';
import { onRequest, send } from './plain.mjs';

const [mode, argument] = process.argv.slice(2);
const { stdout, stderr } = process;
const flood = (stream, chunk) => stream.write(chunk, () => setImmediate(flood, stream, chunk));
const notification = `${JSON.stringify({ jsonrpc: '2.0', method: 'notifications/message', params: {} })}\n`;
let requests = 0;
let queue = Promise.resolve();

const atStart = {
  'exits-at-start': () => stderr.write('Error: DATABASE_URL is not set\n', () => process.exit(3)),
  'logs-to-stdout': () => stdout.write('Listening on stdio…\r\n{"level":"info","method":"boot"}\n\n'),
  stubborn: () => {
    process.on('SIGTERM', () => {});
    setInterval(() => {}, 1000);
  },
};

const onAnything = {
  mute: () => {},
  'silent-on-discover': (reply, { method }) => method !== 'server/discover' && send(reply),
  'dies-on-discover': (reply, { method }) => (method === 'server/discover' ? process.exit(1) : send(reply)),
  'dies-after-discover': (reply, { method }) => {
    if (requests > 0 && method === 'initialize') process.exit(1);
    if (method === 'server/discover') requests++;
    send(reply);
  },
  'only-2024': (reply, { method, params }) => {
    const refuses = method === 'initialize' && params.protocolVersion !== '2024-11-05';
    send(
      refuses
        ? { ...reply, result: undefined, error: { code: -32602, message: 'Unsupported protocol version' } }
        : reply,
    );
  },
};

const onList = {
  'never-answers': () => {},
  'exits-midway': (reply) => (++requests === 60 ? process.exit(7) : send(reply)),
  'endless-line': () => flood(stdout, 'x'.repeat(1 << 20)),
  drips: () => setInterval(() => stdout.write(' '), 20),
  'floods-notifications': () => flood(stdout, notification.repeat(200)),
  'floods-stderr': () => flood(stderr, 'noise\n'.repeat(10_000)),
  'wrong-ids': (reply) => send({ ...reply, id: 'other' }),
  'repeated-ids': (reply) => [reply, reply].map(send),
  'null-error-ids': (reply) => send(reply.error ? { ...reply, id: null } : reply),
  'invalid-utf8': (reply) =>
    stdout.write(Buffer.from(`${JSON.stringify(reply).replace('"a"', '"caf\xe9"')}\n`, 'latin1')),
  'deep-json': ({ id }) =>
    stdout.write(`{"jsonrpc":"2.0","id":${id},"result":{"prompts":${'['.repeat(100_000)}${']'.repeat(100_000)}}}\n`),
  'crashes-after-reply': (reply) => {
    send(reply);
    if (reply.error) setImmediate(() => process.exit(1));
  },
  'long-cursor-crashes': (reply, { params }) => (params?.cursor?.length > 4096 ? process.exit(1) : send(reply)),
  'one-at-a-time': (reply) => {
    queue = queue.then(() => new Promise((done) => setTimeout(done, 12))).then(() => send(reply));
  },
  // Says through a file that forging has begun, and then keeps the run waiting.
  stubborn: (reply) => (reply.error ? writeFileSync(argument, 'waiting') : send(reply)),
};

atStart[mode]?.();
onRequest((reply, message) => {
  const handle = onAnything[mode] ?? (message.method === 'prompts/list' && onList[mode]);
  if (handle) handle(reply, message);
  else send(reply);
});
