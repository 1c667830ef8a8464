// A server whose one tool takes a secret, and is not marked read-only.
import { onRequest, send } from './plain.mjs';

const tools = [{ name: 'log_in', inputSchema: { type: 'object', properties: { token: { type: 'string' } } } }];

onRequest((reply, { id, method, params }) => {
  if (method === 'initialize') reply.result.capabilities.tools = {};
  send(method === 'tools/list' && !params?.cursor ? { jsonrpc: '2.0', id, result: { tools } } : reply);
});
