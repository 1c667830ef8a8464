// Every text that this server sends tries to escape from a report. It also echoes the variable SECRET.
import { onRequest, send } from './plain.mjs';

const TEXT = `</script><img src=x>]]>\u001b[31m\u009b\`\`\`|\n::error::boom\r::error::bang\n##[error]pow ${process.env.SECRET ?? ''}`;

process.stdout.write(`${TEXT}\n`);
onRequest((reply, { method, params }) => {
  const cursor = params?.cursor;
  const result = (value) => send({ jsonrpc: '2.0', id: reply.id, result: value });
  const tool = { name: TEXT, inputSchema: { type: 'object', properties: { cursor: { type: 'string' } } } };
  if (method === 'initialize')
    return result({ ...reply.result, capabilities: { tools: {} }, serverInfo: { name: TEXT, version: TEXT } });
  if (method !== 'tools/list') return send(reply);
  if (cursor === undefined) return result({ tools: [tool], nextCursor: TEXT });
  if (cursor === TEXT) return result({ tools: [tool] });
  if (cursor === true) return process.stderr.write(`${TEXT}\n`, () => process.exit(1));
  send({ jsonrpc: '2.0', id: reply.id, error: { code: -32603, message: `${'x'.repeat(60)}${TEXT}${'x'.repeat(60)}` } });
});
