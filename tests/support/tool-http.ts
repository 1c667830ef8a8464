import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** Serves these tools on loopback until the test ends. `paths` are those of all the requests that came. */
export async function serveTools(tools) {
  const paths = [];
  const handlers = {
    initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} } }),
    'tools/list': () => ({ tools }),
    'tools/call': ({ name, arguments: args }) => tools.find((tool) => tool.name === name).call(args),
  };
  function answer({ method, params }) {
    try {
      return handlers[method] ? { result: handlers[method](params) } : { error: { code: -32601, message: 'Unknown' } };
    } catch ({ code, message }) {
      return { error: { code, message } };
    }
  }
  const server = createServer(async (request, response) => {
    paths.push(request.url);
    if (request.method !== 'POST') return response.writeHead(405).end();
    const message = JSON.parse(await text(request));
    if (message.id === undefined) return response.writeHead(202).end();
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ jsonrpc: '2.0', id: message.id, ...answer(message) }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}/mcp`, paths };
}
